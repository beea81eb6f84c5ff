import type { Rulebook } from '../rules/rulebook.ts'
import type { HardWrap } from './line-format.ts'
import { PartialRecordRejoiner, PIECE_BYTES } from './partial-records.ts'
import { MOST_PIECES, type Rejoiner } from './rejoiner.ts'
import { shownText } from './terminal.ts'
import type { Unwrapper } from './unwrapper.ts'
import { WidthRejoiner } from './width-rejoiner.ts'

/** This much of the log on each side of a block holds all the pieces of the lines that cross its edges. */
export const surroundingBytes = (wrap: HardWrap): number =>
  wrap === 'partial-records' ? (MOST_PIECES + 1) * PIECE_BYTES : 16 * 1024

export interface Surroundings {
  before: Uint8Array
  after: Uint8Array
}

export interface RejoinedBlock {
  /** The same number of lines. A broken line is whole on its first, and the others are empty. */
  bytes: Buffer
  /** The index of each of those others, and the stream of its first piece. */
  furtherPieces: Map<number, string>
}

function linesIn(bytes: Uint8Array | undefined): string[] {
  return bytes?.length ? Buffer.from(bytes).toString().replace(/\n$/, '').split('\n') : []
}

export function rejoinerOf(
  wrap: HardWrap,
  unwrapper: Unwrapper,
  rulebook: Rulebook,
  shown: (line: number) => string,
  onUserRule?: (index: number) => void,
): Rejoiner {
  return wrap === 'partial-records'
    ? new PartialRecordRejoiner(shown)
    : new WidthRejoiner(wrap, unwrapper, rulebook, shown, onUserRule)
}

export function rejoinBlock(
  bytes: Uint8Array,
  surroundings: Surroundings | undefined,
  wrap: HardWrap,
  unwrapper: Unwrapper,
  rulebook: Rulebook,
  onUserRule?: (index: number) => void,
): RejoinedBlock {
  const [before, lines] = [linesIn(surroundings?.before), linesIn(bytes)]
  const all = [...before, ...lines, ...linesIn(surroundings?.after)].map(shownText)
  const shown = (index: number): string => all[before.length + index] ?? ''
  const rejoiner = rejoinerOf(wrap, unwrapper, rulebook, shown, onUserRule)
  const furtherPieces = new Map<number, string>()
  const rejoined = lines.map((line, index) => {
    const first = rejoiner.firstPieceOf(index)
    if (first === index) return `${rejoiner.whole(index) ?? line}\n`
    furtherPieces.set(index, unwrapper.peel(shown(first)).stream)
    return '\n'
  })
  return { bytes: Buffer.from(rejoined.join('')), furtherPieces }
}
