import type { Provisional } from '../../../shared/log.ts'
import { TAIL_BYTES, type TailVerdict } from '../../analysis/tail.ts'
import type { Pool } from '../../workers/pool.ts'
import type { Rules } from './rules.ts'
import { tailTask } from './tasks.ts'

/** A smaller log has its full verdict before anyone could read a provisional one. */
export const WORTH_GUESSING_BYTES = 8 * TAIL_BYTES

/** It is only a guess, so trouble gives none. Reading the whole log meets the same trouble, and reports it. */
export function judgeTailOn(
  pool: Pool,
  { userRules }: Rules,
  tail: Uint8Array,
  signal: AbortSignal,
): Promise<TailVerdict> {
  return pool.run(tailTask, { tail, userRules }, signal).catch((): TailVerdict => ({ outcome: 'unknown' }))
}

/** The cause gets its line once the log's lines have been counted. A tail that shows no failure proves nothing. */
export function provisionalOf(
  verdict: TailVerdict | undefined,
  lineCount: number | undefined,
): Provisional | undefined {
  if (verdict?.outcome !== 'failed') return undefined
  if (!verdict.cause) return {}
  const { linesBelow, ...cause } = verdict.cause
  return { cause: { ...cause, line: lineCount && lineCount - linesBelow } }
}
