/**
 * The index holds each block's distinct trigrams as words. A byte is folded to six bits, without case, so a trigram
 * is a number below 2¹⁸. Folding can only add candidates, and every candidate is scanned, so results stay exact.
 */
import { Kernel, TABLES } from '../analysis/bytes/kernel.ts'

const TRIGRAM_COUNT = 2 ** 18
/** Each of these has a code of its own, from 1. All other bytes share 0. */
const DISTINCT_BYTES = 'abcdefghijklmnopqrstuvwxyz0123456789 _-./\\:;,=+*\'"()[]<>{}#@%&!'
/** In octal. FTS5's hash shifts by three bits a character, so with wider digits its chains grow long. */
const WORD_LENGTH = 6
/** More of them narrow the candidates no further. */
const MAX_QUERY_TRIGRAMS = 64

const CODES = Uint8Array.from({ length: 256 }, (_, byte) =>
  byte < 0x80 ? DISTINCT_BYTES.indexOf(String.fromCharCode(byte).toLowerCase()) + 1 : 0,
)

function extended(trigram: number, byte: number): number {
  return ((trigram << 6) | (CODES[byte] ?? 0)) & (TRIGRAM_COUNT - 1)
}

const TICKS = TABLES
const CODE_TABLE = TICKS + TRIGRAM_COUNT
const WORDS = CODE_TABLE + CODES.length

// The same step as `extended`.
const TICK_AND_STEP = `
  (local.set $trigram (i32.or
    (i32.shl (local.get $trigram) (i32.const 6))
    (i32.load8_u offset=${CODE_TABLE} (i32.load8_u (local.get $at)))))
  (i32.store8 offset=${TICKS} (i32.and (local.get $trigram) (i32.const ${TRIGRAM_COUNT - 1})) (i32.const 1))
  (local.set $at (i32.add (local.get $at) (i32.const 1)))`

const TRIGRAMS = `
  (func (export "tick") (param $end i32)
    (local $at i32) (local $trigram i32)
    (loop $several
      ${TICK_AND_STEP.repeat(8)}
      (br_if $several (i32.lt_u (local.get $at) (local.get $end)))))

  (func (export "spell") (result i32)
    (local $at i32) (local $ticked i32) (local $trigram i32) (local $length i32) (local $shift i32)
    (loop $sixteen
      (local.set $ticked (i8x16.bitmask (i8x16.neg (v128.load offset=${TICKS} (local.get $at)))))
      (loop $each (if (local.get $ticked) (then
        (local.set $trigram (i32.add (local.get $at) (i32.ctz (local.get $ticked))))
        (local.set $shift (i32.const ${3 * WORD_LENGTH}))
        (loop $digit
          (local.set $shift (i32.sub (local.get $shift) (i32.const 3)))
          (i32.store8 offset=${WORDS} (local.get $length)
            (i32.or (i32.const 0x30) (i32.and (i32.shr_u (local.get $trigram) (local.get $shift)) (i32.const 7))))
          (local.set $length (i32.add (local.get $length) (i32.const 1)))
          (br_if $digit (local.get $shift)))
        (i32.store8 offset=${WORDS} (local.get $length) (i32.const 0x20))
        (local.set $length (i32.add (local.get $length) (i32.const 1)))
        (local.set $ticked (i32.and (local.get $ticked) (i32.sub (local.get $ticked) (i32.const 1))))
        (br $each))))
      (br_if $sixteen (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 16))) (i32.const ${TRIGRAM_COUNT}))))
    (memory.fill (i32.const ${TICKS}) (i32.const 0) (i32.const ${TRIGRAM_COUNT}))
    (local.get $length))`

export class TrigramSet {
  readonly #kernel = new Kernel<{ tick(end: number): void; spell(): number }>(
    TRIGRAMS,
    WORDS - TABLES + TRIGRAM_COUNT * (WORD_LENGTH + 1),
  )

  constructor() {
    new Uint8Array(this.#kernel.memory).set(CODES, CODE_TABLE)
  }

  add(bytes: Uint8Array): void {
    this.#kernel.load(bytes).run.tick(bytes.length)
  }

  /** Empties the set. Answers with its trigrams as text for FTS5. */
  takeWords(): Uint8Array {
    const { memory, run } = this.#kernel
    return new Uint8Array(memory, WORDS, run.spell()).slice()
  }
}

/** Only ASCII counts: other characters change their bytes with their case, and U+FFFD stands for any invalid byte. */
function wordsOf(literal: string): string[] {
  const words = new Set<string>()
  for (const [, three = ''] of literal.matchAll(/(?=([\0-\x7f]{3}))/g)) {
    words.add(Buffer.from(three).reduce(extended, 0).toString(8).padStart(WORD_LENGTH, '0'))
  }
  return [...words].slice(0, MAX_QUERY_TRIGRAMS)
}

/**
 * The FTS5 query for blocks that hold a member of each list, or nothing if that could be any block.
 * It consists of our own words alone, so nothing that the user typed is read as syntax.
 */
export function candidateQuery(required: string[][]): string | undefined {
  const clauses = required
    .map((choices) => choices.map(wordsOf))
    .filter((choices) => choices.length > 0 && choices.every((words) => words.length > 0))
    .map((choices) => choices.map((words) => `(${words.map((word) => `"${word}"`).join(' ')})`).join(' OR '))
  return clauses.length > 0 ? clauses.map((clause) => `(${clause})`).join(' AND ') : undefined
}
