/** What `explain --json` prints. Scripts depend on it: fields may be added, but never removed or changed. */

import type { Cause, Group, Phase } from '../../shared/analysis.ts'
import { editionOf } from '../logs/areas.ts'
import type { OpenLog } from '../logs/open-log.ts'

export const SCHEMA_VERSION = 1
const LISTED_GROUPS = 1000
const QUOTED_CHARS = 2000

export type Explanation = Awaited<ReturnType<typeof explanationOf>>

export interface NestedPhase extends Omit<Phase, 'depth'> {
  children: NestedPhase[]
}

function nested(phases: Phase[]): NestedPhase[] {
  const roots: NestedPhase[] = []
  const path: NestedPhase[] = []
  for (const { depth, ...phase } of phases) {
    path.splice(depth)
    const siblings = path.at(-1)?.children ?? roots
    const node = { ...phase, children: [] }
    siblings.push(node)
    path.push(node)
  }
  return roots
}

function causeOf({ consequences, ...cause }: Cause) {
  return {
    ...cause,
    consequences: consequences.map(({ line }) => line),
    consequenceTools: consequences.map(({ tool }) => tool),
  }
}

const groupOf = ({ summary, count, line, tool, rule }: Group) => ({ summary, count, line, tool, rule })

export async function explanationOf(log: OpenLog) {
  const { analysis, problems, text } = await editionOf(log)
  if (!analysis.interpretation) throw new Error('The log has no verdict yet')
  const { verdict, phases, environment, streams } = analysis.interpretation
  const { errors, warnings, errorGroups, warningGroups } = analysis.totals
  const { bytes, lines, notices, comparison } = log.state
  const listed = (offset: number, count: number) =>
    problems.groups(offset, Math.min(count, LISTED_GROUPS)).items.map(groupOf)
  return {
    bytes,
    lines,
    ...verdict,
    causes: verdict.causes.map((cause) => ({
      ...causeOf(cause),
      text: text.shown(cause.line).slice(cause.column, cause.column + QUOTED_CHARS),
    })),
    phases: nested(phases),
    errors: { total: errors, distinct: errorGroups, groups: listed(0, errorGroups) },
    warnings: { total: warnings, distinct: warningGroups, groups: listed(errorGroups, warningGroups) },
    environment: Object.fromEntries(environment.map(({ name, value }) => [name, value])),
    streams: streams.map(({ name, line }) => ({ name, line })),
    notices,
    comparison,
  }
}
