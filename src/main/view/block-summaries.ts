import { errorCounter, warningCounter } from './line-counter.ts'
import { focusedFolding } from './base-folding.ts'
import { linesOf } from './blocks.ts'
import { type FoldOverride, MARGIN } from './fold-kinds.ts'
import { Folds } from './folds.ts'
import { countRowsIn, coverOf, type Plan } from './layout.ts'
import { widen } from './ranges.ts'
import type { BlockSummary, ViewSource } from './source.ts'

/** Loading more would take longer than counting the block's rows. */
const MOST_STORED_OVERRIDES = 100

/** For a log whose analysis is finished. */
export function* blockSummariesOf(source: ViewSource): Generator<BlockSummary, void> {
  const [base, warnings, errors] = [focusedFolding(source), warningCounter(source), errorCounter(source)]
  const openingPlan = new Folds(source, 'focused').plan([])
  for (let block = 0; block < source.blockCount; block++) {
    yield {
      focusedRows: likelyOverrides(source, block, openingPlan).map((overrides) => ({
        overrides,
        rows: countRowsIn(source, base, block, overrides),
      })),
      warnings: warnings.tallyOf(block),
      errors: errors.tallyOf(block),
    }
  }
}

/** None at all, and those of the plan where they make a layout read the block. */
function likelyOverrides(source: ViewSource, block: number, plan: Plan): FoldOverride[][] {
  const around = widen(linesOf(source, block), MARGIN)
  const planned = plan(around)
  if (planned.length === 0 || planned.length > MOST_STORED_OVERRIDES || coverOf(around, planned)) return [[]]
  return [[], planned.map(({ line, endLine, foldKind }) => ({ line, endLine, foldKind }))]
}
