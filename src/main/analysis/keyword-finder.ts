/** Finds any of a thousand keywords in one pass over a block, by hashing four bytes at a time. */

const GRAM = 4
export const SHORTEST_KEYWORD = GRAM
const TABLE_BITS = 16
const LOWER_CASE = 0x20202020
const LF = 10

/** Roughly the commonest bytes of build logs, the commonest first. */
const COMMON_BYTES = ' et/rsoinalcd-.upm_bfgh'

interface Keyword {
  bytes: Uint8Array
  /** Where the gram by which it is found starts. */
  offset: number
  /** 0x20 to ignore case, else 0. */
  caseMask: number
  rule: number
}

/** Pairs of a line's index and a rule, in the order of the lines. */
export type KeywordHits = number[]

const slotOf = (gram: number): number => Math.imul(gram | LOWER_CASE, 0x9e3779b1) >>> (32 - TABLE_BITS)

export class KeywordFinder {
  /** Small enough to stay in the processor's cache, unlike `#keywords`. */
  readonly #occupied = new Uint8Array(1 << TABLE_BITS)
  readonly #keywords = new Map<number, Keyword[]>()

  add(text: string, ignoreCase: boolean, rule: number): void {
    const bytes = new TextEncoder().encode(text)
    const offset = rarestGram(bytes)
    const slot = slotOf(new DataView(bytes.buffer).getInt32(offset, true))
    this.#occupied[slot] = 1
    const keyword = { bytes, offset, caseMask: ignoreCase ? 0x20 : 0, rule }
    this.#keywords.set(slot, [...(this.#keywords.get(slot) ?? []), keyword])
  }

  find(bytes: Uint8Array): KeywordHits {
    const hits: KeywordHits = []
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength)
    const occupied = this.#occupied
    let line = 0
    for (let at = 0, end = bytes.length - GRAM; at <= end; at++) {
      const gram = view.getInt32(at, true)
      if ((gram & 0xff) === LF) line++
      else if (occupied[slotOf(gram)]) this.#confirm(bytes, at, slotOf(gram), line, hits)
    }
    return hits
  }

  #confirm(text: Uint8Array, at: number, slot: number, line: number, hits: KeywordHits): void {
    for (const { bytes, offset, caseMask, rule } of this.#keywords.get(slot) ?? []) {
      let same = 0
      while (same < bytes.length && ((text[at - offset + same] ?? 0) | caseMask) === ((bytes[same] ?? 0) | caseMask))
        same++
      if (same === bytes.length) hits.push(line, rule)
    }
  }
}

function rarestGram(bytes: Uint8Array): number {
  const rarities = Array.from(bytes, (byte) => {
    const rank = COMMON_BYTES.indexOf(String.fromCharCode(byte | 0x20))
    return rank < 0 ? COMMON_BYTES.length : rank
  })
  const grams = rarities.slice(GRAM - 1).map((_, at) => rarities.slice(at, at + GRAM).reduce((a, b) => a + b))
  return grams.indexOf(Math.max(...grams))
}
