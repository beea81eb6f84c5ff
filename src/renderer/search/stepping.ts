import type { Direction } from '../../shared/calls.ts'
import type { LogId } from '../../shared/log.ts'
import type { Match } from '../../shared/search.ts'
import { api } from '../api.ts'
import { cursorLineOf, jumpTo, watchForMoves } from '../navigation/navigation.ts'
import { takingTurns } from '../navigation/turns.ts'
import { useTabs } from '../tabs/tabs.ts'
import { rememberQuery } from './history.ts'
import { beginSearch, searchStarted, useSearch } from './search.ts'

/** Its own turns, since a step may wait long for the search, and F8 should not wait with it. */
const inTurn = takingTurns()

export function goToMatch(id: LogId, { line, column }: Match, ordinal: number, keepFocus: boolean): void {
  rememberQuery()
  jumpTo(id, line, { column, keepFocus })
  useSearch.setState({ current: { id, ordinal } })
}

/** Resolves when the search has news, or the user has turned to another tab. */
async function changeSince(search: ReturnType<typeof useSearch.getState>): Promise<void> {
  if (search !== useSearch.getState()) return
  const { promise, resolve } = Promise.withResolvers<unknown>()
  const stops = [useSearch.subscribe(resolve), useTabs.subscribe(resolve)]
  await promise
  for (const stop of stops) stop()
}

/** A search runs from the top down. Until it has passed the line, a step from there would wrap around too early. */
async function hasPassed(id: LogId, line: number): Promise<boolean> {
  const below = await api.search.step(id, line, 'next')
  return below !== undefined && below.line > line
}

export function stepMatches(id: LogId, direction: Direction): Promise<void> {
  const { query } = useSearch.getState()
  return inTurn(async () => {
    if (!query.text) return beginSearch({ allTabs: false })
    const hasMoved = watchForMoves()
    const isStillWanted = () =>
      !hasMoved() && query === useSearch.getState().query && id === useTabs.getState().activeId
    await searchStarted(id)
    while (isStillWanted()) {
      const search = useSearch.getState()
      const state = search.states[id]
      if (!state || state.error) return
      // The first step of a search may land on the cursor's own line.
      const from = cursorLineOf(id) - (direction === 'next' && search.current?.id !== id ? 1 : 0)
      if (state.done || (await hasPassed(id, from))) {
        const match = await api.search.step(id, from, direction)
        return match && isStillWanted() ? goToMatch(id, match, match.ordinal, true) : undefined
      }
      await changeSince(search)
    }
  })
}
