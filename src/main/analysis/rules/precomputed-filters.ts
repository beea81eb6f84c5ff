import type { HeadNfa } from './head-nfa.ts'

/** Each of the pattern's alternatives is covered in one of the two ways. */
export interface Filter {
  head: HeadNfa
  /** For each alternative, lists of which any one would do, the longest first. A match holds a member of each. */
  keywords: string[][][]
}

/**
 * The filters of the built-in patterns. Deriving them would take every thread a third of a second, so the build replaces
 * this file (scripts/build/precompute-filters.ts). A pattern that is not here is read when it is needed.
 */
export const PRECOMPUTED_FILTERS: Record<string, Filter> = {}
