import type { Phase } from '../../shared/analysis.ts'
import type { FoldRow, LineRow } from '../../shared/view.ts'
import { formatCount, formatDuration, plural } from '../../shared/format.ts'

export interface Pill {
  text: string
  tone: 'plain' | 'warning' | 'error' | 'match'
}

const LONGEST_SUMMARY = 64

export const clip = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1).trimEnd()}…` : text

/** About how many of the log's characters they are as wide as. */
export const columnsOf = (pills: Pill[]): number =>
  Math.ceil(pills.reduce((sum, { text }) => sum + text.length * 0.8 + 3, 0))

const pillIf = (condition: unknown, tone: Pill['tone'], text: string): Pill[] => (condition ? [{ text, tone }] : [])

function phasePills(phase: Phase | undefined): Pill[] {
  if (!phase) return []
  return [
    ...pillIf(phase.status !== 'passed', phase.status === 'failed' ? 'error' : 'plain', phase.status),
    ...pillIf(phase.durationMs !== undefined, 'plain', formatDuration(phase.durationMs ?? 0)),
  ]
}

function describeWarnings({ warnings, onlyWarning, label }: FoldRow): string {
  if (!onlyWarning) return plural(warnings, 'warning')
  const times = warnings > 1 ? ` ×${formatCount(warnings)}` : ''
  const labelSaysIt = label.includes(onlyWarning.summary.slice(0, 24))
  return labelSaysIt ? `warning${times}` : `${onlyWarning.tool}: ${clip(onlyWarning.summary, LONGEST_SUMMARY)}${times}`
}

export function foldPills(row: FoldRow): Pill[] {
  const lines = row.endLine - row.line + 1
  return [
    ...pillIf(lines !== row.errors, 'plain', plural(lines, 'line')),
    ...pillIf(row.errors, 'error', plural(row.errors, 'error')),
    ...pillIf(row.warnings, 'warning', describeWarnings(row)),
    ...phasePills(row.heads.at(-1)),
    ...pillIf(row.matches, 'match', plural(row.matches, 'match', 'matches')),
  ]
}

export function linePills(row: LineRow): Pill[] {
  return phasePills(row.heads.at(-1))
}
