/** Finds any of a thousand keywords in one pass over a block, by hashing four bytes at a time. */

const GRAM = 4
export const SHORTEST_KEYWORD = GRAM
const SLOTS = 1 << 16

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

export interface Found {
  /** Pairs of a keyword's offset and its rule, by offset. */
  hits: number[]
  /** How often a gram matched and its keyword did not. */
  misses: number
}

/** Folds case. The constants are written out so that the compiler inlines them. */
function slotAt(view: DataView, at: number): number {
  return Math.imul(view.getInt32(at, true) | 0x20202020, -0x61c8864f) >>> 16
}

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength)

/** How often each gram occurs in a sample of the log at hand. */
export class GramCounts {
  readonly #counts = new Uint32Array(SLOTS)

  constructor(sample: Uint8Array) {
    const view = viewOf(sample)
    for (let at = 0; at <= sample.length - GRAM; at++) {
      const slot = slotAt(view, at)
      this.#counts[slot] = (this.#counts[slot] ?? 0) + 1
    }
  }

  rarestGram({ bytes }: Keyword): { offset: number; slot: number; count: number } {
    const view = viewOf(bytes)
    let rarest = { offset: 0, slot: 0, count: Infinity }
    for (let offset = 0; offset <= bytes.length - GRAM && rarest.count > 0; offset++) {
      const slot = slotAt(view, offset)
      const count = this.#counts[slot] ?? 0
      if (count < rarest.count) rarest = { offset, slot, count }
    }
    return rarest
  }
}

export class KeywordFinder {
  /** For each slot, an index into `#lists`; 0 for none. */
  readonly #slots = new Uint16Array(SLOTS)
  readonly #lists: Entry[][] = [[]]

  add(keyword: Keyword, rule: number, counts: GramCounts): void {
    const { offset, slot } = counts.rarestGram(keyword)
    const list = (this.#slots[slot] ||= this.#lists.push([]) - 1)
    this.#lists[list]?.push({ bytes: keyword.bytes, offset, caseMask: keyword.ignoreCase ? 0x20 : 0, rule })
  }

  find(bytes: Uint8Array): Found {
    const found: Found = { hits: [], misses: 0 }
    const view = viewOf(bytes)
    const end = bytes.length - GRAM + 1
    for (
      let at = nextCandidate(view, this.#slots, 0, end);
      at < end;
      at = nextCandidate(view, this.#slots, at + 1, end)
    ) {
      for (const entry of this.#lists[this.#slots[slotAt(view, at)] ?? 0] ?? []) {
        if (standsAt(bytes, at - entry.offset, entry)) found.hits.push(at, entry.rule)
        else found.misses++
      }
    }
    return found
  }
}

/** The innermost loop of analysis, on its own so that nothing else competes for its registers. */
function nextCandidate(view: DataView, slots: Uint16Array, from: number, end: number): number {
  let at = from
  while (at < end && slots[slotAt(view, at)] === 0) at++
  return at
}

function standsAt(text: Uint8Array, start: number, { bytes, caseMask }: Entry): boolean {
  if (start < 0 || start + bytes.length > text.length) return false
  for (let i = 0; i < bytes.length; i++) {
    if (((text[start + i] ?? 0) | caseMask) !== ((bytes[i] ?? 0) | caseMask)) return false
  }
  return true
}
