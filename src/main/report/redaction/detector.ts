import type { RedactionKind } from '../../../shared/report.ts'

/** One way in which a log gives away something private. Every quantifier is bounded or cannot backtrack far. */
export interface Detector {
  kind: RedactionKind
  /** Has the flags `d` and `g`. What is private is its group `value`. */
  pattern: RegExp
  accepts?: (value: string, match: RegExpExecArray) => boolean
  /** The names that a value teaches: they are hidden wherever else they stand. */
  teaches?: (value: string) => string[]
}

export const pattern = (source: string, flags = ''): RegExp => new RegExp(source, `dg${flags}`)

export const wordsOf = (text: string): Set<string> => new Set(text.trim().split(/\s+/))
