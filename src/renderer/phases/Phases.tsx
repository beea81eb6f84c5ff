import { useState } from 'react'
import type { Phase, PhaseStatus } from '../../shared/analysis.ts'
import { formatCount, formatDuration, plural } from '../../shared/format.ts'
import type { LogState } from '../../shared/log.ts'
import { Icon } from '../controls/Icon.tsx'
import { PagedList } from '../list/PagedList.tsx'
import { jumpTo } from '../navigation/navigation.ts'
import { isWorking } from '../tabs/tabs.ts'
import type { FoundPhase } from './find-phase.ts'
import { usePhases } from './use-phases.ts'

const INDENT_PX = 16
const MAX_INDENTS = 6

const STATUS_ICONS: Record<PhaseStatus, { name: string; className: string }> = {
  passed: { name: 'check', className: 'success' },
  failed: { name: 'close', className: 'error' },
  unfinished: { name: 'ellipsis', className: 'muted' },
}

function whyEmpty(log: LogState): string {
  if (log.verdict) return 'This log marks no phases.'
  return isWorking(log) ? 'Looking for phases…' : 'The analysis stopped before it listed any.'
}

export function Phases({ log }: { log: LogState }) {
  const { load, count, line, current } = usePhases(log)
  // Several phases may start on one line, so the cursor alone can't tell which of them was picked.
  const [picked, setPicked] = useState<FoundPhase>()

  return (
    <section className="phases">
      <h2 className="caption">Phases</h2>
      <PagedList
        label="Phases"
        count={count}
        load={load}
        version={log.revision}
        selected={(picked?.phase.line === line ? picked : current)?.index}
        onPick={(phase, index, by) => {
          setPicked({ phase, index })
          jumpTo(log.id, phase.line, { keepFocus: by !== 'enter' })
        }}
        empty={whyEmpty(log)}
      >
        {(phase) => <PhaseRow phase={phase} />}
      </PagedList>
    </section>
  )
}

function PhaseRow({ phase: { name, depth, status, warnings, errors, durationMs } }: { phase: Phase }) {
  return (
    <>
      <span className="phase-status" style={{ paddingLeft: Math.min(depth, MAX_INDENTS) * INDENT_PX }}>
        <Icon {...STATUS_ICONS[status]} label={status} />
      </span>
      <span className="ellipsis grow" title={name}>
        {name}
      </span>
      {warnings > 0 && (
        <span className="phase-figure warning" title={plural(warnings, 'warning')}>
          <Icon name="warning" />
          {formatCount(warnings)}
        </span>
      )}
      {errors > 0 && (
        <span className="phase-figure error" title={plural(errors, 'error')}>
          <Icon name="error" />
          {formatCount(errors)}
        </span>
      )}
      {durationMs !== undefined && <span className="phase-figure muted">{formatDuration(durationMs)}</span>}
    </>
  )
}
