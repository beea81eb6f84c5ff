/** What a report says. Every format shows this, and the JSON format is this. */
import type { Confidence, Fact, Outcome, Phase, Quote } from '../../shared/analysis.ts'
import type { Comparison } from '../../shared/log.ts'

export interface QuotedLine extends Quote {
  /** The line that the excerpt is about. */
  marked?: true
}

export interface Cut {
  omittedLines: number
}

export type Excerpt = (QuotedLine | Cut)[]

/** A list, and how many items were left out of it. */
export interface Trimmed<Item> {
  items: Item[]
  omitted: number
}

export interface ReportCause {
  line: number
  summary: string
  count: number
  /** `user` for a line that was marked "This is the cause". */
  confidence: Confidence | 'user'
  rule?: string
  phase?: string
  stream?: string
  target?: string
  excerpt: Excerpt
  /** Repeats that the excerpt doesn't show. */
  omittedRepeats: number
  command?: Quote
  userFrame?: Quote
  related: Excerpt
  reasons: string[]
  suggestions: string[]
}

export interface ReportBookmark {
  line: number
  note: string
  /** The line has changed since it was marked. */
  stale: boolean
  excerpt: Excerpt
}

export interface ReportWarning {
  summary: string
  tool: string
  count: number
  /** In how many places of the source it arises. */
  places: number
  line: number
}

export interface CommandOutput {
  command: string
  output: string
}

/** A section that was switched off, for which the log has nothing or the budget no room, is absent. */
export interface Report {
  schema: 1
  file: string
  lines: number
  bytes: number
  outcome: Outcome
  summary: string
  /** Of the first cause. */
  line?: number
  phase?: string
  notices: string[]
  causes?: Trimmed<ReportCause>
  /** Where no cause is sure, or nothing else shows how the build stopped. */
  ending?: Excerpt
  consequences?: Excerpt
  bookmarks?: Trimmed<ReportBookmark>
  missing?: string[]
  environment?: Trimmed<Fact>
  /** From a passing run. */
  differences?: Trimmed<Comparison['differences'][number]>
  machine?: CommandOutput[]
  phases?: Trimmed<Phase>
  warnings?: Trimmed<ReportWarning> & { total: number }
  redacted: boolean
  /** The budget made it smaller than it would have been. */
  trimmed: boolean
}
