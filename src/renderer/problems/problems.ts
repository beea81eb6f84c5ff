import type { Direction } from '../../shared/calls.ts'
import type { LogId } from '../../shared/log.ts'
import { api } from '../api.ts'
import { cursorLineOf, inTurn, jumpTo } from '../navigation/navigation.ts'
import { toast } from '../toasts/toasts.ts'

export const stepProblems = (id: LogId, direction: Direction): Promise<void> =>
  inTurn(async () => {
    const line = await api.log.problem(id, cursorLineOf(id), direction)
    if (line) jumpTo(id, line)
    else toast('No errors or warnings have been found in this log.')
  })
