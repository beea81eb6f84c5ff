/** Where the joiners of all streams write what they find. */
import { LineKind } from '../../../shared/analysis.ts'
import { AnnotationBuffer } from './annotations.ts'
import { Evidence, type Clue, type ClueSort } from './evidence.ts'
import { Outline } from './outline.ts'

const MOST_REMEMBERED_ERRORS = 50_000
/** Each further line of chatter counts for less, down to one part in this many. So thousands still make a distance. */
export const LONGEST_CHATTER = 256
/** Positions are whole multiples of this, so that their sums are exact in any order. */
const POSITION_UNIT = 2 ** -20

/** All that lines without clues change in the state, but for their annotations and the count of warnings. */
export type Gains = Pick<AssemblyState, 'position' | 'chatter' | 'work' | 'toolStarts'>

export class AssemblyState {
  readonly annotations: AnnotationBuffer
  readonly evidence = new Evidence()
  readonly outline = new Outline()
  /**
   * How far the log has got, in ordinary lines. Diagnostics count for nothing, and chatter for less the longer it
   * goes on, so that neither a flood of warnings nor a listing of files parts an error from its report.
   */
  position = 0
  /** By stream: progress lines and compiler commands so far. */
  readonly work: number[] = [0]
  /** By a toolchain's index: its first line. */
  readonly toolStarts: number[] = []
  /** The last line on which a run might have ended. */
  lastEnding = 0
  /** The last line at which the log seemed to begin again. */
  lastPossibleRestart = 0
  /** How many ordinary lines in a row were chatter, up to `LONGEST_CHATTER`. */
  chatter = 0
  readonly #errorKeys = new Set<number>()

  constructor(expectedLines?: number) {
    this.annotations = new AnnotationBuffer(expectedLines)
  }

  record(sort: ClueSort, rule: number, stream: number, line: number, key = 0, family = 0): Clue {
    const { position } = this
    if (sort !== 'sign' && sort !== 'excuse' && sort !== 'step') this.lastEnding = line
    const clue: Clue = {
      sort,
      rule,
      stream,
      line,
      startLine: line,
      firstEndLine: line,
      endLine: line,
      position,
      lastPosition: position,
      work: this.workIn(stream),
      key,
      family,
      count: 1,
      repeats: [],
      hasFrames: false,
      caught: false,
      chained: false,
      exited: false,
    }
    this.evidence.add(clue)
    return clue
  }

  advance(kind: LineKind): void {
    this.chatter = kind === LineKind.Chatter ? Math.min(this.chatter + 1, LONGEST_CHATTER) : 0
    this.position += this.chatter > 1 ? Math.round(1 / this.chatter / POSITION_UNIT) * POSITION_UNIT : 1
  }

  /** For a line that a rule knows to be chatter. */
  advanceLeast(): void {
    this.position += 1 / LONGEST_CHATTER
  }

  gains(): Gains {
    const { position, chatter, work, toolStarts } = this
    return { position, chatter, work, toolStarts }
  }

  /** Takes those of a state that began after `linesBefore` lines, and that had numbers of its own for the streams. */
  addGains({ position, chatter, work, toolStarts }: Gains, linesBefore: number, streamIds: number[]): void {
    this.position += position
    this.chatter = chatter
    work.forEach((done, stream) => this.addWork(streamIds[stream]!, done))
    toolStarts.forEach((line, tool) => (this.toolStarts[tool] ??= linesBefore + line))
  }

  addWork(stream: number, done = 1): void {
    this.work[stream] = this.workIn(stream) + done
  }

  workIn(stream: number): number {
    return this.work[stream] ?? 0
  }

  /** Remembers an error, and tells whether it was printed before. */
  hasSeenError(key: number): boolean {
    if (this.#errorKeys.has(key)) return true
    if (this.#errorKeys.size < MOST_REMEMBERED_ERRORS) this.#errorKeys.add(key)
    return false
  }
}
