import type { KeyboardEvent } from 'react'
import { formatCount, plural } from '../../shared/format.ts'
import type { SearchState } from '../../shared/search.ts'
import { CommandIcon } from '../commands/CommandButton.tsx'
import { keysOf } from '../commands/keys.ts'
import type { Tab } from '../tabs/tabs.ts'
import { attempt } from '../toasts/toasts.ts'
import { recallQuery } from './history.ts'
import { QueryField } from './QueryField.tsx'
import { changeQuery, useSearch } from './search.ts'
import { stepMatches } from './stepping.ts'

function tally({ count, done }: SearchState, ordinal?: number): string {
  if (count === 0) return done ? 'No matches' : 'Searching…'
  const more = done ? '' : '…'
  return (ordinal ? `${formatCount(ordinal)} of ${formatCount(count)}` : plural(count, 'line')) + more
}

export function SearchBox({ tab: { id } }: { tab: Tab }) {
  const { query, allTabs, states, current } = useSearch()
  const state = query.text ? states[id] : undefined
  const label = allTabs ? 'Search all tabs' : 'Search the log'

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter') attempt(stepMatches(id, event.shiftKey ? 'previous' : 'next'))
    if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return
    event.preventDefault()
    recallQuery(event.key === 'ArrowUp' ? 'older' : 'newer')
  }

  return (
    <search className="search-box">
      <QueryField
        type="search"
        aria-label={label}
        aria-invalid={Boolean(state?.error)}
        placeholder={label}
        query={query}
        onQueryChange={changeQuery}
        onKeyDown={onKeyDown}
      >
        <span className="search-tally muted" role="status">
          {state && !state.error && tally(state, current?.id === id ? current.ordinal : undefined)}
        </span>
        {query.text ? (
          <>
            <CommandIcon command="previousMatch" icon="arrow-up" disabled={!state?.count} />
            <CommandIcon command="nextMatch" icon="arrow-down" disabled={!state?.count} />
          </>
        ) : (
          <kbd className="search-tally muted">{keysOf(allTabs ? 'searchAllTabs' : 'search')}</kbd>
        )}
      </QueryField>
      {state?.error && (
        <p className="search-error" role="alert">
          {state.error}
        </p>
      )}
    </search>
  )
}
