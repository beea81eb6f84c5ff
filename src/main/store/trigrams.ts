/**
 * The index holds each block's distinct trigrams as words. A byte is folded to six bits, without case, so a trigram
 * is a number below 2¹⁸. Folding can only add candidates, and every candidate is scanned, so results stay exact.
 */

const TRIGRAM_COUNT = 2 ** 18
/** Each of these has a code of its own, from 1. All other bytes share 0. */
const DISTINCT_BYTES = 'abcdefghijklmnopqrstuvwxyz0123456789 _-./\\:;,=+*\'"()[]<>{}#@%&!'
const WORD_DIGITS = Buffer.from('0123456789abcdefghijklmnopqrstuv')
const WORD_LENGTH = 4
const SPACE = 0x20
/** More of them narrow the candidates no further. */
const MAX_QUERY_TRIGRAMS = 64

const CODES = Uint8Array.from({ length: 256 }, (_, byte) =>
  byte < 0x80 ? DISTINCT_BYTES.indexOf(String.fromCharCode(byte).toLowerCase()) + 1 : 0,
)

function extended(trigram: number, byte: number): number {
  return ((trigram << 6) | (CODES[byte] ?? 0)) & (TRIGRAM_COUNT - 1)
}

export class TrigramSet {
  readonly #ticked = new Uint8Array(TRIGRAM_COUNT)
  readonly #words = new Uint8Array(TRIGRAM_COUNT * (WORD_LENGTH + 1))

  add(bytes: Uint8Array): void {
    const ticked = this.#ticked
    const length = bytes.length
    let trigram = 0
    for (let at = 0; at < length; at++) {
      trigram = extended(trigram, bytes[at] ?? 0)
      ticked[trigram] = 1
    }
  }

  /** Empties the set. Answers with its trigrams as text for FTS5. */
  takeWords(): Uint8Array {
    const words = this.#words
    let length = 0
    // Most of the table is empty, so it is passed over four ticks at a time.
    const fours = new Int32Array(this.#ticked.buffer)
    for (let four = 0; four < TRIGRAM_COUNT / 4; four++) {
      if (fours[four] === 0) continue
      for (let trigram = 4 * four; trigram < 4 * four + 4; trigram++) {
        if (this.#ticked[trigram] === 0) continue
        for (let shift = 5 * (WORD_LENGTH - 1); shift >= 0; shift -= 5)
          words[length++] = WORD_DIGITS[(trigram >> shift) & 31] ?? 0
        words[length++] = SPACE
      }
    }
    fours.fill(0)
    return words.slice(0, length)
  }
}

/** Only ASCII counts: other characters change their bytes with their case, and U+FFFD stands for any invalid byte. */
function wordsOf(literal: string): string[] {
  const words = new Set<string>()
  for (const [, three = ''] of literal.matchAll(/(?=([\0-\x7f]{3}))/g)) {
    words.add(Buffer.from(three).reduce(extended, 0).toString(32).padStart(WORD_LENGTH, '0'))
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
