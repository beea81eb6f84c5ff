import { useCallback } from 'react'
import type { LogState } from '../../shared/log.ts'
import { api } from '../api.ts'
import { useCursorLine } from '../navigation/navigation.ts'
import { useAnswer } from '../use-answer.ts'
import { findPhase } from './find-phase.ts'

/** The log's phases, and the one that the cursor is in. */
export function usePhases({ id, revision }: LogState) {
  const line = useCursorLine(id)
  const load = useCallback((offset: number, limit: number) => api.log.phases(id, offset, limit), [id])
  const askCount = useCallback(() => load(0, 1), [load])
  const count = useAnswer(askCount, revision)?.total ?? 0
  const askCurrent = useCallback(() => findPhase(load, count, line), [load, count, line])
  return { load, count, line, current: useAnswer(askCurrent, revision) }
}
