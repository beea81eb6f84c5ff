import { useCallback } from 'react'
import type { LineRange, Phase } from '../../shared/analysis.ts'
import { plural } from '../../shared/format.ts'
import { usePhases } from '../phases/use-phases.ts'
import type { Tab } from '../tabs/tabs.ts'
import { useAnswer } from '../use-answer.ts'
import { changeFilter, changeScope } from './filter.ts'

const SEVERITIES = ['error', 'warning'] as const
const CONTEXTS = [1, 2, 3, 5, 10, 25]
/** Of a longer outline, the menu offers the phases around the cursor. */
const PHASES_OFFERED = 200

export function SeveritySelect({ tab }: { tab: Tab }) {
  return (
    <select
      className="field"
      aria-label="Severity"
      value={tab.filter.scope.severity ?? ''}
      onChange={({ target }) => changeScope(tab, { severity: SEVERITIES.find((each) => each === target.value) })}
    >
      <option value="">All lines</option>
      <option value="error">Errors</option>
      <option value="warning">Warnings</option>
    </select>
  )
}

export function ContextSelect({ tab }: { tab: Tab }) {
  return (
    <select
      className="field"
      aria-label="Context"
      value={tab.filter.context}
      onChange={({ target }) => changeFilter(tab, { context: Number(target.value) })}
    >
      <option value={0}>No context</option>
      {CONTEXTS.map((lines) => (
        <option key={lines} value={lines}>
          ± {plural(lines, 'line')}
        </option>
      ))}
    </select>
  )
}

const keyOf = (range?: LineRange) => (range ? `${range.line}–${range.endLine}` : '')
const rangeOf = (phase?: Phase) => phase && { line: phase.line, endLine: phase.endLine }

export function PhaseSelect({ tab }: { tab: Tab }) {
  const { load, current } = usePhases(tab.log)
  const offset = Math.max(0, (current?.index ?? 0) - PHASES_OFFERED / 2)
  const ask = useCallback(() => load(offset, PHASES_OFFERED), [load, offset])
  const phases = useAnswer(ask, tab.log.revision)?.items ?? []
  const chosen = keyOf(tab.filter.scope.range)
  const phaseFor = (key: string) => phases.find((phase) => keyOf(phase) === key)
  if (phases.length === 0 && !chosen) return null

  return (
    <select
      className="field"
      aria-label="Phase"
      value={chosen}
      onChange={({ target }) => changeScope(tab, { range: rangeOf(phaseFor(target.value)) })}
    >
      <option value="">All phases</option>
      {chosen && !phaseFor(chosen) && <option value={chosen}>Lines {chosen}</option>}
      {phases.map((phase, index) => (
        <option key={index} value={keyOf(phase)}>
          {'\u2003'.repeat(phase.depth) + phase.name}
        </option>
      ))}
    </select>
  )
}
