import type { LineRange, Phase, Verdict } from '../../shared/analysis.ts'
import type { Query, Span } from '../../shared/search.ts'
import type { LineFormat } from '../analysis/scan/line-format.ts'
import type { FoldOverride } from './fold-kinds.ts'

/** Some of a log's lines. */
export interface LineSet {
  /** The indexes within a block of the lines that belong, ascending. */
  offsetsIn(block: number): ArrayLike<number>
}

export interface Matches extends LineSet {
  /** Where the query matches in a line as shown. Asked only of lines in the set. */
  spansIn(shownLine: string): Span[]
}

/** Each error and warning of a block: the index of its message's line, its group's key, and its rule. */
export interface BlockOccurrences {
  offsets: Uint32Array
  keys: Float64Array
  rules: Uint16Array
}

/** How many of a block's lines are in a set, and a sample of them that lie `spacing` apart. */
export interface Tally {
  count: number
  spacing: number
  marks: number[]
}

/** How many rows start in a block under some overrides. */
export interface RowCount {
  rows: number
  overrides: FoldOverride[]
}

/** All that the first screen needs of a block that is not on it. Stored, these spare reopening a pass over the log. */
export interface BlockSummary {
  /** In the focused view: where no phase, cause or user has a say, and perhaps as the log opens. */
  focusedRows: RowCount[]
  warnings: Tally
  errors: Tally
}

/** What the view reads a log through. It may grow; a log that is analysed anew gets a new view. */
export interface ViewSource {
  readonly lineCount: number
  readonly blockCount: number
  /** The lines and kinds of this many leading blocks can no longer change. */
  readonly settledBlocks: number
  /** Grows whenever lines, kinds, phases or the verdict change. */
  readonly revision: number
  /** What was learned of how the lines are wrapped. By default, nothing. */
  readonly format?: LineFormat
  /** The same array for as long as the phases stay the same. */
  readonly phases: readonly Phase[]
  readonly verdict: Verdict | undefined
  /** Stands in for the cause until there is a verdict. */
  readonly provisionalLine?: number
  /** What the current search has found so far. */
  readonly searchMatches: Matches | undefined
  /** The lines that the passing run did not print, while there is a comparison. */
  readonly newLines: LineSet | undefined

  /** Empty unless they were stored. */
  readonly summaries: readonly BlockSummary[]

  firstLineOf(block: number): number
  /** These three are undefined for a block that is not analysed yet. Its lines count as plain. */
  kinds(block: number): Uint8Array | undefined
  streams(block: number): Uint16Array | undefined
  occurrences(block: number): BlockOccurrences | undefined

  /** A line with its escapes and without its LF; of an oversized line, its two ends. */
  raw(line: number): string
  isOversized(line: number): boolean
  /** Lines as shown, in full, each ending in LF, in pieces of bounded size. */
  shownPieces(range: LineRange): AsyncIterable<string>
  /** The group of the diagnostic whose message is on this line. */
  describe(rule: number, line: number): { tool: string; summary: string }
  /** Searches the whole log. The answer also covers blocks that come or change later. */
  findLines(query: Query, signal: AbortSignal): Promise<Matches>
}
