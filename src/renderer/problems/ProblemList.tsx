import { type KeyboardEvent, useCallback, useState } from 'react'
import type { Group } from '../../shared/analysis.ts'
import type { Direction } from '../../shared/calls.ts'
import { formatCount, plural } from '../../shared/format.ts'
import type { LogState, Occurrence } from '../../shared/log.ts'
import { api } from '../api.ts'
import { IconButton } from '../controls/Button.tsx'
import { PagedList, type PickedBy } from '../list/PagedList.tsx'
import { cursorLineOf, inTurn, jumpTo } from '../navigation/navigation.ts'
import { isWorking } from '../tabs/tabs.ts'
import { attempt } from '../toasts/toasts.ts'
import { GroupRow } from './GroupRow.tsx'

interface Selection extends Occurrence {
  group: Group
  index: number
}

const STEP_KEYS: Record<string, Direction> = { ArrowRight: 'next', ArrowLeft: 'previous' }

export function ProblemList({ log, count }: { log: LogState; count: number }) {
  const { id } = log
  const load = useCallback((offset: number, limit: number) => api.log.groups(id, offset, limit), [id])
  const [selection, setSelection] = useState<Selection>()

  function select(next: Selection, keepFocus: boolean): void {
    setSelection(next)
    jumpTo(id, next.line, { keepFocus })
  }

  function step(direction: Direction): void {
    if (!selection) return
    const takeStep = async () => {
      const occurrence = await api.log.occurrence(id, selection.group.key, cursorLineOf(id), direction)
      if (occurrence) select({ ...selection, ...occurrence }, true)
    }
    attempt(inTurn(takeStep))
  }

  function onPick(group: Group, index: number, by: PickedBy): void {
    if (group.key !== selection?.group.key) select({ group, index, line: group.line, ordinal: 1 }, by !== 'enter')
    else if (by === 'click' && cursorLineOf(id) === selection.line) step('next')
    else select(selection, by !== 'enter')
  }

  function onKeyDown({ key }: KeyboardEvent): void {
    const direction = STEP_KEYS[key]
    if (direction) step(direction)
  }

  return (
    <>
      <div className="panel-tools">
        {selection && selection.group.count > 1 ? (
          <>
            <span className="muted ellipsis" role="status">
              Occurrence {formatCount(selection.ordinal)} of {formatCount(selection.group.count)}
            </span>
            <IconButton icon="arrow-up" label="Previous occurrence" onClick={() => step('previous')} />
            <IconButton icon="arrow-down" label="Next occurrence" onClick={() => step('next')} />
          </>
        ) : (
          count > 0 && (
            <span className="muted ellipsis">
              {plural(log.errors, 'error')}, {plural(log.warnings, 'warning')}
            </span>
          )
        )}
      </div>
      <div className="panel-body">
        <PagedList
          label="Problems"
          count={count}
          load={load}
          version={log.revision}
          selected={selection?.index}
          onPick={onPick}
          onKeyDown={onKeyDown}
          empty={whyEmpty(log)}
        >
          {(group) => (
            <GroupRow id={id} group={group} line={group.key === selection?.group.key ? selection.line : group.line} />
          )}
        </PagedList>
      </div>
    </>
  )
}

function whyEmpty(log: LogState): string {
  if (!log.verdict) return isWorking(log) ? 'Looking for problems…' : 'The analysis stopped before it found any.'
  return log.verdict.outcome === 'failed'
    ? 'The log reports a failure, but holds no tool’s own error or warning.'
    : 'No errors or warnings were found.'
}
