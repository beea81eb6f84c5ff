import type { Plugin } from 'vite'
import { filterOf } from '../../src/main/analysis/rules/filter.ts'
import { compileRulebook } from '../../src/main/analysis/rules/rulebook.ts'
import { KNOWN_PREFIXES } from '../../src/main/analysis/scan/wrappers.ts'
import { replaceModule } from './replace-module.ts'

export function precomputeFilters(): Plugin {
  return replaceModule('src/main/analysis/rules/precomputed-filters.ts', () => {
    const patterns = [...compileRulebook().rules.map(({ pattern }) => pattern), ...KNOWN_PREFIXES]
    const filters = Object.fromEntries(patterns.map((pattern) => [`${pattern}`, filterOf(pattern)]))
    // V8 reads JSON faster than the same object as code.
    return `export const PRECOMPUTED_FILTERS = JSON.parse(${JSON.stringify(JSON.stringify(filters))})`
  })
}
