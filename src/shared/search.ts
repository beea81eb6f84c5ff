import { z } from 'zod'
import type { LineRange, Severity } from './analysis.ts'
import type { ArgumentSchemas, Direction, Page } from './calls.ts'

export interface Query {
  text: string
  matchCase: boolean
  regex: boolean
}

/** Narrows a search or a filter to a phase's lines, to one severity, or to one stream. */
export interface Scope {
  range?: LineRange
  severity?: Severity
  stream?: number
}

/** Columns count from 0, and `end` is the first one past the span. */
export interface Span {
  start: number
  end: number
}

export interface Match {
  line: number
  /** The line as shown, clipped around its first match. */
  text: string
  /** Within `text`. */
  spans: Span[]
  /** Of the first match, within the whole line. */
  column: number
}

/** Sent to the window as matches are found. */
export interface SearchState {
  query: Query
  /** Matching lines so far; exact once `done`. */
  count: number
  progress: number
  done: boolean
  /** The pattern was stopped, and why. */
  error?: string
}

export interface SearchApi {
  /** Replaces the log's current search. Rejects an invalid pattern with an `InputError`. */
  start(query: Query, scope: Scope): Promise<void>
  clear(): Promise<void>
  matches(offset: number, limit: number): Promise<Page<Match>>
  /** The nearest match past a line, wrapping around, with its ordinal from 1. */
  step(fromLine: number, direction: Direction): Promise<(Match & { ordinal: number }) | undefined>
}

const count = z.int().nonnegative()

export const querySchema = z.object({ text: z.string().max(10_000), matchCase: z.boolean(), regex: z.boolean() })

export const scopeSchema = z.object({
  range: z.object({ line: count, endLine: count }).optional(),
  severity: z.enum(['error', 'warning']).optional(),
  stream: count.optional(),
})

export const searchArguments: ArgumentSchemas<SearchApi> = {
  start: z.tuple([querySchema, scopeSchema]),
  clear: z.tuple([]),
  matches: z.tuple([count, count.max(10_000)]),
  step: z.tuple([count, z.enum(['next', 'previous'])]),
}
