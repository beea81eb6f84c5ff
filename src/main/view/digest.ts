import { errorCensus, warningCensus } from './census.ts'
import { focusedGround } from './grounds.ts'
import { countRowsIn } from './layout.ts'
import type { BlockDigest, ViewSource } from './source.ts'

/** For a log whose analysis is finished. */
export function* digestsOf(source: ViewSource): Generator<BlockDigest, void> {
  const [ground, warnings, errors] = [focusedGround(source), warningCensus(source), errorCensus(source)]
  for (let block = 0; block < source.blockCount; block++) {
    yield {
      focusedRows: countRowsIn(source, ground, block, []),
      warnings: warnings.tallyOf(block),
      errors: errors.tallyOf(block),
    }
  }
}
