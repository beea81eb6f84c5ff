import type { Branch } from './literals.ts'

/** By pattern. The build fills in those of the built-in rules, which would take every thread a fifth of a second. */
export const KNOWN_BRANCHES: Record<string, Branch[]> = {}
