/**
 * What covers each line, one byte a line. Neighbours under the same cover share a row.
 * No rule here looks further than HALO lines, so a block is laid out from itself and a few lines around it.
 */
import { KIND_MASK, LineKind, MESSAGE_FLAG, type LineRange } from '../../shared/analysis.ts'

export const Cover = {
  None: 0,
  /** Progress, warnings, commands and chatter, in any mix. */
  Routine: 1,
  Repeats: 2,
  Frames: 3,
  /** The context, snippet and notes of an error. */
  Detail: 4,
  /** All that comes before the first phase. */
  Preamble: 5,
  /** A collapsed phase, or a diagnostic that the user folded. */
  Closed: 6,
  /** Left out by the filter. */
  Gap: 7,
  /** Left out by a filter without context: it takes no row, and hangs below the line above. */
  Tail: 8,
} as const
export type Cover = (typeof Cover)[keyof typeof Cover]

/** A flag on a line's byte: the line shares no row with the one above. */
export const BREAK = 0x80

export const HALO = 16

/** A fold must save more than it costs to open. */
const FEWEST_LINES = Uint8Array.of(1, 3, 2, 3, 4, 3, 1, 1, 1)

/** A long backtrace or error keeps its two ends in view. */
const KEPT_ABOVE = 6
const KEPT_BELOW = 3

/** Overrides the cover of some lines, or puts a break above one. */
export interface Stroke extends LineRange {
  cover: Cover | typeof BREAK
}

export interface RowRange extends LineRange {
  cover: Cover
}

function coverOfKind(byte: number): Cover {
  switch (byte & KIND_MASK) {
    case LineKind.Plain:
      return Cover.None
    case LineKind.Repeat:
      return Cover.Repeats
    case LineKind.Frame:
      return byte & MESSAGE_FLAG ? Cover.None : Cover.Frames
    case LineKind.Error:
    case LineKind.Consequence:
      return byte & MESSAGE_FLAG ? Cover.None : Cover.Detail
    default:
      return Cover.Routine
  }
}

const COVER_OF_KIND = Uint8Array.from({ length: 256 }, (_, byte) => coverOfKind(byte))

/** The folds of the focused view, before phases, causes and the user have their say. */
export function coversOfKinds(kinds: Uint8Array): Uint8Array {
  const covers = new Uint8Array(kinds.length)
  let runStart = 0
  let runCover: number = Cover.None
  for (let index = 0; index < kinds.length; index++) {
    let cover = COVER_OF_KIND[kinds[index]!]!
    if (runCover === Cover.Repeats && isBlankAfterRepeat(kinds, index)) cover = Cover.Repeats
    if (cover === runCover) continue
    coverRun(covers, runCover, runStart, index)
    runStart = index
    runCover = cover
  }
  coverRun(covers, runCover, runStart, kinds.length)
  return covers
}

const isBlankAfterRepeat = (kinds: Uint8Array, index: number): boolean =>
  (kinds[index]! & KIND_MASK) === LineKind.Blank && (kinds[index - 1]! & KIND_MASK) === LineKind.Repeat

function coverRun(covers: Uint8Array, cover: number, from: number, to: number): void {
  if (cover === Cover.None) return
  const keepsEnds = cover === Cover.Frames || cover === Cover.Detail
  const end = keepsEnds ? to - KEPT_BELOW : to
  for (let index = keepsEnds ? from + KEPT_ABOVE : from; index < end; index++) covers[index] = cover
}

/** Later strokes win. `covers[0]` belongs to `firstLine`. */
export function paint(covers: Uint8Array, firstLine: number, strokes: readonly Stroke[]): void {
  for (const { line, endLine, cover } of strokes) {
    const from = line - firstLine
    if (cover !== BREAK) covers.fill(cover, Math.max(0, from), endLine - firstLine + 1)
    if (from >= 0 && (cover === BREAK || cover === Cover.Closed)) covers[from]! |= BREAK
  }
}

/** Reports, in order, each index from `from` up to `to` at which a row starts. */
export function findRowStarts(
  covers: Uint8Array,
  from: number,
  to: number,
  onStart: (index: number, cover: Cover) => void,
): void {
  for (let start = 0, end = 0; start < to; start = end) {
    const cover = (covers[start]! & ~BREAK) as Cover
    for (end = start + 1; end < covers.length && covers[end] === cover;) end++
    if (cover === Cover.None || end - start < FEWEST_LINES[cover]!) {
      for (let index = Math.max(start, from); index < Math.min(end, to); index++) onStart(index, Cover.None)
    } else if (start >= from && (cover !== Cover.Tail || start === 0)) {
      onStart(start, cover)
    }
  }
}
