import { Fragment, useMemo } from 'react'
import type { LogId } from '../../shared/log.ts'
import type { Match } from '../../shared/search.ts'
import { api } from '../api.ts'
import { keysOf } from '../commands/keys.ts'
import { IconButton } from '../controls/Button.tsx'
import { addTerm, isScoped } from '../filter/filter.ts'
import { toggleHighlight } from '../highlights/highlights.ts'
import { PagedList } from '../list/PagedList.tsx'
import { joinPages } from '../list/pages.ts'
import { useSettings } from '../settings/settings.ts'
import { findTab, type Tab } from '../tabs/tabs.ts'
import { changeQuery, countMatches, type LogSearch, setAllTabs, useListedSearches, useSearch } from './search.ts'
import { goToMatch } from './stepping.ts'

/** A line whose first match starts past this column is shown from a little before the match, to keep it on screen. */
const FAR_COLUMN = 80
const LEAD = 40

interface Result {
  id: LogId
  match: Match
  ordinal: number
}

function resultsOf({ id, count }: LogSearch) {
  async function load(offset: number, limit: number) {
    const { items, total } = await api.search.matches(id, offset, limit)
    return { total, items: items.map((match, index): Result => ({ id, match, ordinal: offset + index + 1 })) }
  }
  return { count, load }
}

export function Results({ tab }: { tab: Tab }) {
  const { allTabs, current } = useSearch()
  const searches = useListedSearches(tab.id)
  const load = useMemo(() => joinPages(searches.map(resultsOf)), [searches])
  const currentLog = searches.findIndex(({ id }) => id === current?.id)

  return (
    <>
      <ResultTools tab={tab} searches={searches} />
      <div className="panel-body">
        <PagedList
          key={JSON.stringify(searches[0]?.query)}
          label="Search results"
          count={countMatches(searches)}
          load={load}
          selected={current && currentLog >= 0 ? countMatches(searches.slice(0, currentLog)) + current.ordinal - 1 : -1}
          onPick={({ id, match, ordinal }, _, by) => goToMatch(id, match, ordinal, by !== 'enter')}
          empty={searches.length === 0 ? <History /> : whyEmpty(searches)}
        >
          {({ id, match }) => (
            <>
              {allTabs && <span className="result-log muted ellipsis">{findTab(id)?.log.name}</span>}
              <span className="line-number">{match.line}</span>
              <MatchText match={match} />
            </>
          )}
        </PagedList>
      </div>
    </>
  )
}

const whyEmpty = (searches: LogSearch[]): string =>
  searches.find(({ error }) => error)?.error ?? (searches.every(({ done }) => done) ? 'No line matches.' : 'Searching…')

function ResultTools({ tab, searches }: { tab: Tab; searches: LogSearch[] }) {
  const { query, allTabs } = useSearch()
  const running = searches.find(({ done }) => !done)
  const found = countMatches(searches) > 0
  return (
    <div className="panel-tools">
      {running && <progress aria-label="Searching" value={running.progress} />}
      {isScoped(tab.filter.scope) && <span className="muted ellipsis">Within the filter’s scope</span>}
      <label className="checkbox">
        <input type="checkbox" checked={allTabs} onChange={(event) => setAllTabs(event.target.checked)} />
        All tabs
      </label>
      <IconButton
        icon="filter"
        label="Show only matching lines"
        disabled={!found}
        onClick={() => addTerm(tab, 'include', query)}
      />
      <IconButton
        icon="symbol-color"
        label="Keep this word highlighted"
        disabled={!found || query.regex}
        onClick={() => toggleHighlight(query.text)}
      />
    </div>
  )
}

function MatchText({ match: { text, spans } }: { match: Match }) {
  const column = spans[0]?.start ?? 0
  const start = column > FAR_COLUMN ? column - LEAD : 0
  return (
    <span className="mono ellipsis grow">
      {start > 0 && '…'}
      {spans.map((span, index) => (
        <Fragment key={index}>
          {text.slice(spans[index - 1]?.end ?? start, span.start)}
          <mark>{text.slice(span.start, span.end)}</mark>
        </Fragment>
      ))}
      {text.slice(spans.at(-1)?.end ?? 0)}
    </span>
  )
}

function History() {
  const history = useSettings((settings) => settings.searchHistory)
  return (
    <div className="search-history">
      <p>{keysOf('search')} searches the whole log, inside folds too.</p>
      {history.map((text) => (
        <button key={text} className="chip mono" title="Search for this again" onClick={() => changeQuery({ text })}>
          <span className="ellipsis">{text}</span>
        </button>
      ))}
    </div>
  )
}
