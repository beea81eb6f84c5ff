/** Finds any of a thousand keywords in one pass, by hashing four bytes at a time. */
import { CASE_BIT } from './characters.ts'
import { Kernel, TABLES } from './kernel.ts'

const GRAM = 4
export const SHORTEST_KEYWORD = GRAM
/** About one slot in a hundred is taken, and the table fits the processor's second cache. */
const SLOT_BITS = 18
const SLOTS = 1 << SLOT_BITS
const SCATTER = 0x2c1b3c6d

export interface Keyword {
  bytes: Uint8Array
  ignoreCase: boolean
}

/** Of a longer keyword, only this much is compared. */
const COMPARED_BYTES = 16
const CASES_OF_GRAM = 2 ** GRAM
const MOST_RULES = 2 ** 16

/** A keyword is filed under its rarest gram, which starts `offset` bytes into `text`. `next` shares its slot. */
const ENTRY = { text: 0, mask: 16, offset: 32, rule: 36, next: 40, bytes: 48 }

const IS_TAKEN = TABLES
const FIRST_ENTRIES = IS_TAKEN + SLOTS
/** For each rule, the last call that found it. */
const STAMPS = FIRST_ENTRIES + 4 * SLOTS
const FOUND = STAMPS + 8 * MOST_RULES
const ENTRIES = FOUND + 2 * MOST_RULES

// The same hash as `slotOf`.
const SLOT = `(i32.shr_u (i32.mul (i32.load (local.get $at)) (i32.const ${SCATTER})) (i32.const ${32 - SLOT_BITS}))`
// Eight of these to a turn spare most of the loop's own cost.
const TEST_AND_STEP = `
  (br_if $taken (i32.load8_u offset=${IS_TAKEN} ${SLOT}))
  (local.set $at (i32.add (local.get $at) (i32.const 1)))`

const FIND = `
  (global $misses (export "misses") (mut i32) (i32.const 0))
  (global $call (mut i64) (i64.const 0))

  (func (export "find") (param $at i32) (param $end i32) (result i32)
    (local $entry i32) (local $start i32) (local $rule i32) (local $count i32)
    (global.set $call (i64.add (global.get $call) (i64.const 1)))
    (loop $grams
      (block $taken (loop $eight
        ${TEST_AND_STEP.repeat(8)}
        (br_if $eight (i32.lt_s (local.get $at) (local.get $end)))))
      (if (i32.ge_s (local.get $at) (local.get $end)) (then (return (local.get $count))))
      (local.set $entry (i32.load offset=${FIRST_ENTRIES} (i32.shl ${SLOT} (i32.const 2))))
      (loop $entries
        (block $next
          (local.set $start (i32.sub (local.get $at) (i32.load offset=${ENTRY.offset} (local.get $entry))))
          (br_if $next (i32.lt_s (local.get $start) (i32.const 0)))
          (if (v128.any_true (v128.and
                (v128.xor (v128.load (local.get $start)) (v128.load offset=${ENTRY.text} (local.get $entry)))
                (v128.load offset=${ENTRY.mask} (local.get $entry))))
            (then (global.set $misses (i32.add (global.get $misses) (i32.const 1))) (br $next)))
          (local.set $rule (i32.load offset=${ENTRY.rule} (local.get $entry)))
          (br_if $next (i64.eq (global.get $call) (i64.load offset=${STAMPS} (i32.shl (local.get $rule) (i32.const 3)))))
          (i64.store offset=${STAMPS} (i32.shl (local.get $rule) (i32.const 3)) (global.get $call))
          (i32.store16 offset=${FOUND} (i32.shl (local.get $count) (i32.const 1)) (local.get $rule))
          (local.set $count (i32.add (local.get $count) (i32.const 1))))
        (br_if $entries (local.tee $entry (i32.load offset=${ENTRY.next} (local.get $entry)))))
      (local.set $at (i32.add (local.get $at) (i32.const 1)))
      (br $grams))
    (unreachable))`

interface FinderFunctions {
  /** Lists the rules that have a keyword whose gram starts in a range, each once, and tells how many. */
  find(start: number, end: number): number
  misses: { value: number }
}

const slotOf = (gram: number): number => Math.imul(gram, SCATTER) >>> (32 - SLOT_BITS)

function gramAt(bytes: Uint8Array, at: number): number {
  return (bytes[at] ?? 0) | ((bytes[at + 1] ?? 0) << 8) | ((bytes[at + 2] ?? 0) << 16) | ((bytes[at + 3] ?? 0) << 24)
}

function inEveryCase(gram: number): number[] {
  const letterShifts = [0, 8, 16, 24].filter((shift) => /[a-z]/i.test(String.fromCharCode((gram >>> shift) & 0xff)))
  return letterShifts.reduce((grams, shift) => grams.flatMap((one) => [one, one ^ (CASE_BIT << shift)]), [gram])
}

/** How often each gram occurs in samples of the log at hand. */
export class GramCounts {
  readonly #counts = new Uint32Array(SLOTS)

  add(sample: Uint8Array): void {
    for (let at = 0; at <= sample.length - GRAM; at++) {
      const slot = slotOf(gramAt(sample, at))
      this.#counts[slot] = (this.#counts[slot] ?? 0) + 1
    }
  }

  rarestGram({ bytes }: Keyword): { offset: number; count: number } {
    let rarest = { offset: 0, count: Infinity }
    for (let offset = 0; offset <= bytes.length - GRAM && rarest.count > 0; offset++) {
      const count = this.#counts[slotOf(gramAt(bytes, offset))] ?? 0
      if (count < rarest.count) rarest = { offset, count }
    }
    return rarest
  }
}

export interface Candidates {
  add(rule: number): void
}

export class KeywordFinder {
  readonly #kernel: Kernel<FinderFunctions>
  readonly #bytes: Buffer
  readonly #firstEntries: Uint32Array
  readonly #found: Uint16Array
  #nextEntry = ENTRIES
  #loaded: Uint8Array | undefined

  constructor(mostKeywords: number) {
    this.#kernel = new Kernel(FIND, ENTRIES - TABLES + mostKeywords * CASES_OF_GRAM * ENTRY.bytes)
    const { memory } = this.#kernel
    this.#bytes = Buffer.from(memory)
    this.#firstEntries = new Uint32Array(memory, FIRST_ENTRIES, SLOTS)
    this.#found = new Uint16Array(memory, FOUND, MOST_RULES)
  }

  /** How often a gram has matched and its keyword has not, since the keywords were last cleared. */
  get misses(): number {
    return this.#kernel.run.misses.value
  }

  clear(): void {
    this.#bytes.fill(0, IS_TAKEN, STAMPS).fill(0, ENTRIES, this.#nextEntry)
    this.#nextEntry = ENTRIES
    this.#kernel.run.misses.value = 0
  }

  add(keyword: Keyword, rule: number, counts: GramCounts): void {
    const { bytes, ignoreCase } = keyword
    const { offset } = counts.rarestGram(keyword)
    const from = Math.max(0, Math.min(offset, bytes.length - COMPARED_BYTES))
    const text = bytes.subarray(from, from + COMPARED_BYTES)
    const gram = gramAt(bytes, offset)
    const memory = this.#bytes
    for (const slot of (ignoreCase ? inEveryCase(gram) : [gram]).map(slotOf)) {
      const entry = this.#nextEntry
      memory.set(text, entry + ENTRY.text)
      memory.fill(ignoreCase ? ~CASE_BIT : ~0, entry + ENTRY.mask, entry + ENTRY.mask + text.length)
      memory.writeUInt32LE(offset - from, entry + ENTRY.offset)
      memory.writeUInt32LE(rule, entry + ENTRY.rule)
      memory.writeUInt32LE(this.#firstEntries[slot] ?? 0, entry + ENTRY.next)
      memory[IS_TAKEN + slot] = 1
      this.#firstEntries[slot] = entry
      this.#nextEntry += ENTRY.bytes
    }
  }

  /** Adds the rules whose keywords may be in a range. The array is copied once, so it must not change between calls. */
  find(bytes: Uint8Array, start: number, end: number, candidates: Candidates): void {
    if (bytes !== this.#loaded) this.#kernel.load((this.#loaded = bytes))
    const count = this.#kernel.run.find(start, end - GRAM + 1)
    for (let at = 0; at < count; at++) candidates.add(this.#found[at] ?? 0)
  }
}
