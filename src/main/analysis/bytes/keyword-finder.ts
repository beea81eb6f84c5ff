/** Finds any of a thousand keywords in one pass, by hashing four bytes at a time. */
import { Kernel, TABLES } from './kernel.ts'

const GRAM = 4
export const SHORTEST_KEYWORD = GRAM
/** About one slot in a hundred is taken, and the table fits the processor's second cache. */
const SLOT_BITS = 18
const SLOTS = 1 << SLOT_BITS
const CASE_BIT = 0x20
const SCATTER = 0x2c1b3c6d

export interface Keyword {
  bytes: Uint8Array
  ignoreCase: boolean
}

/** A keyword as it is filed: under its rarest gram, which starts `offset` bytes into it. */
interface Entry {
  bytes: Uint8Array
  offset: number
  caseMask: number
  rule: number
}

// The same hash as `slotOf`. Eight tests to a turn spare most of the loop's own cost.
const TEST_AND_STEP = `
  (br_if $found (i32.load8_u offset=${TABLES}
    (i32.shr_u (i32.mul (i32.load (local.get $at)) (i32.const ${SCATTER})) (i32.const ${32 - SLOT_BITS}))))
  (local.set $at (i32.add (local.get $at) (i32.const 1)))`

const NEXT_CANDIDATE = `
  (func (export "nextCandidate") (param $at i32) (param $end i32) (result i32)
    (block $found (loop $eight
      ${TEST_AND_STEP.repeat(8)}
      (br_if $eight (i32.lt_s (local.get $at) (local.get $end)))))
    (local.get $at))`

const slotOf = (gram: number): number => Math.imul(gram, SCATTER) >>> (32 - SLOT_BITS)

function gramAt(bytes: Uint8Array, at: number): number {
  return (bytes[at] ?? 0) | ((bytes[at + 1] ?? 0) << 8) | ((bytes[at + 2] ?? 0) << 16) | ((bytes[at + 3] ?? 0) << 24)
}

function inEveryCase(gram: number): number[] {
  return [0, 8, 16, 24].reduce((grams, shift) => grams.flatMap((one) => [one, one ^ (CASE_BIT << shift)]), [gram])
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
  /** How often a gram has matched and its keyword has not, since the keywords were last cleared. */
  misses = 0
  readonly #kernel = new Kernel<{ nextCandidate(at: number, end: number): number }>(NEXT_CANDIDATE, SLOTS)
  readonly #isTaken = new Uint8Array(this.#kernel.memory, TABLES, SLOTS)
  readonly #entries = new Map<number, Entry[]>()
  #loaded: Uint8Array | undefined

  clear(): void {
    this.#isTaken.fill(0)
    this.#entries.clear()
    this.misses = 0
  }

  add(keyword: Keyword, rule: number, counts: GramCounts): void {
    const { bytes, ignoreCase } = keyword
    const { offset } = counts.rarestGram(keyword)
    const entry = { bytes, offset, caseMask: ignoreCase ? CASE_BIT : 0, rule }
    const gram = gramAt(bytes, offset)
    for (const slot of (ignoreCase ? inEveryCase(gram) : [gram]).map(slotOf)) {
      this.#entries.set(slot, [...(this.#entries.get(slot) ?? []), entry])
      this.#isTaken[slot] = 1
    }
  }

  /** Adds the rules whose keywords are in a range. The array is copied once, so it must not change between calls. */
  find(bytes: Uint8Array, start: number, end: number, candidates: Candidates): void {
    if (bytes !== this.#loaded) this.#kernel.load((this.#loaded = bytes))
    const { run } = this.#kernel
    const last = end - GRAM + 1
    for (let at = run.nextCandidate(start, last); at < last; at = run.nextCandidate(at + 1, last)) {
      for (const entry of this.#entries.get(slotOf(gramAt(bytes, at))) ?? []) {
        if (standsAt(bytes, at - entry.offset, entry)) candidates.add(entry.rule)
        else this.misses++
      }
    }
  }
}

function standsAt(text: Uint8Array, start: number, { bytes, caseMask }: Entry): boolean {
  if (start < 0 || start + bytes.length > text.length) return false
  for (let i = 0; i < bytes.length; i++) {
    if (((text[start + i] ?? 0) | caseMask) !== ((bytes[i] ?? 0) | caseMask)) return false
  }
  return true
}
