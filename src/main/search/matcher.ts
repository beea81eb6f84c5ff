import { isAscii } from 'node:buffer'
import { escapeRegex } from '../../shared/escape-regex.ts'
import type { Query } from '../../shared/search.ts'
import { countLines } from '../analysis/bytes/line-counts.ts'
import { mayHoldAny } from '../analysis/bytes/literal.ts'
import { OVERLAP_BYTES, type Piece } from '../text/block-text.ts'
import { LF } from '../text/blocks.ts'
import { addLine, type BlockLines, noLines } from './line-set.ts'
import { compileQuery } from './pattern.ts'

/** A shorter literal is on so many lines that looking for it first saves nothing. */
const SHORTEST_GATE = 2
/** With more, one regular expression is quicker than a pass for each. */
const MOST_WORDS_SOUGHT_APART = 4
/** V8 maps fresh pages for each larger string, which takes ten times as long as filling it. */
const WINDOW_BYTES = 2 ** 16

const longestAsciiRun = (literal: string): string =>
  literal.split(/[^\0-\x7f]/).reduce((longest, run) => (run.length > longest.length ? run : longest))

const shortestLength = (literals: string[]): number => Math.min(...literals.map(({ length }) => length))

/** Plain ASCII words, one of which is on every line that the pattern can match. */
function gateWordsOf(required: string[][]): string[] | undefined {
  const [best] = required
    .filter((choices) => choices.length > 0)
    .map((choices) => choices.map(longestAsciiRun))
    .sort((a, b) => shortestLength(b) - shortestLength(a))
  return best && shortestLength(best) >= SHORTEST_GATE ? best : undefined
}

function holdsNonAscii(bytes: DataView, start: number, end: number): boolean {
  let seen = 0
  let at = start
  for (; at + 4 <= end; at += 4) seen |= bytes.getInt32(at, true)
  for (; at < end; at++) seen |= bytes.getUint8(at)
  return (seen & 0x80808080) !== 0
}

/** Finds the lines that a query matches. */
export class Matcher {
  readonly #regex: RegExp
  /** Most windows, and most lines of the others, have none of the words that a match needs. */
  readonly #windowGate?: string[]
  readonly #gate?: RegExp

  constructor(query: Query) {
    const { regex, required } = compileQuery(query)
    this.#regex = regex
    const words = gateWordsOf(required)
    if (!words) return
    this.#gate = new RegExp(words.map(escapeRegex).join('|'), 'gi')
    if (words.length <= MOST_WORDS_SOUGHT_APART) this.#windowGate = words
  }

  /** Takes lines as shown. */
  linesIn(bytes: Buffer, lineCount: number): BlockLines {
    const lines = noLines(lineCount)
    let searchedTo = 0
    let offset = 0
    for (let start = 0, end = 0; start < bytes.length; start = end) {
      end = bytes.indexOf(LF, start + WINDOW_BYTES) + 1 || bytes.length
      const window = bytes.subarray(start, end)
      if (this.#windowGate && !mayHoldAny(window, this.#windowGate)) continue
      // Counted only now, since in most blocks no window gets this far.
      const skippedLines = countLines(bytes.subarray(searchedTo, start)).lineCount
      offset = this.#search(window, offset + skippedLines, lines)
      searchedTo = end
    }
    return lines
  }

  /**
   * Answers with the offset of the line after the window. Decoding UTF-8 costs ten times what the search does, so
   * the window is read as Latin-1, which is the same for ASCII, and only the other lines are decoded.
   */
  #search(window: Buffer, offset: number, found: BlockLines): number {
    const text = window.toString('latin1')
    const mixed = isAscii(window) ? undefined : new DataView(window.buffer, window.byteOffset, window.length)
    let candidate = this.#nextCandidate(text, 0)
    for (let start = 0; start < text.length; offset++) {
      const lineEnd = text.indexOf('\n', start)
      const end = lineEnd < 0 ? text.length : lineEnd
      if (candidate <= end) {
        const needsDecoding = mixed && holdsNonAscii(mixed, start, end)
        this.#regex.lastIndex = 0
        if (this.#regex.test(needsDecoding ? window.toString('utf8', start, end) : text.slice(start, end)))
          addLine(found, offset)
        candidate = this.#nextCandidate(text, end + 1)
      }
      start = end + 1
    }
    return offset
  }

  isIn(piece: Piece): boolean {
    const passesGate = this.#nextCandidate(piece.bytes.toString('latin1'), 0) <= piece.bytes.length
    return passesGate && findInPiece(this.#regex, piece.bytes.toString(), piece) !== undefined
  }

  #nextCandidate(text: string, from: number): number {
    if (!this.#gate) return from
    this.#gate.lastIndex = from
    return this.#gate.test(text) ? this.#gate.lastIndex - 1 : Infinity
  }
}

/** Where a match starts in a piece's text. The cuts are not the line's ends, so `^` and `$` must not match there. */
export function findInPiece(regex: RegExp, text: string, { overlap, isLast }: Piece): number | undefined {
  regex.lastIndex = overlap > 0 ? 1 : 0
  const match = regex.exec(text)
  if (!match) return undefined
  const leftToNextPiece = !isLast && regex.lastIndex === text.length && Buffer.byteLength(match[0]) < OVERLAP_BYTES
  return leftToNextPiece ? undefined : match.index
}
