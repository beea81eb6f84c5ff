/** What the verdict sees of one run: its clues, each with its rule. */
import type { LineRange } from '../../../shared/analysis.ts'
import { partitionPoint } from '../../../shared/partition-point.ts'
import type { Findings } from '../assemble/assembler.ts'
import type { Clue } from '../assemble/evidence.ts'
import { rejoinCut } from '../assemble/hard-wrap.ts'
import type { OutlinedPhase } from '../assemble/outline.ts'
import { isErrorRole } from '../rules/rule.ts'
import type { ListedLineRule } from '../rules/rulebook.ts'
import { streamRanksOf } from '../assemble/stream-ranks.ts'
import type { LineLookup } from '../scan/line-lookup.ts'
import { near } from './curves.ts'

export type PrintedByPassingRun = (shownLine: string) => boolean

export interface Place extends Pick<Clue, 'line' | 'position'> {
  /** It starts with the names of the streams around it. Empty for none. */
  streamName: string
}

export interface RuledClue extends Omit<Clue, 'rule'>, Place {
  rule: ListedLineRule
}

export interface Run extends LineRange {
  clues: RuledClue[]
  stepStarts: Place[]
  endPosition: number
  /** By stream. */
  endWork: number[]
  /** These three are the whole log's. */
  phases: OutlinedPhase[]
  tools: Findings['tools']
  milestones: Findings['milestones']
  ranks: Findings['ranks']
  /** By a stream's id. */
  streamRanks: Map<number, number>
  log: LineLookup
  printedByPassingRun?: PrintedByPassingRun
  /** In a job: its log, and the rank and host that the whole log is from. */
  file?: string
  rank?: number
  host?: string
}

export const isError = ({ rule }: RuledClue): boolean => isErrorRole(rule.role)
export const isReport = ({ rule }: RuledClue): boolean => rule.role === 'consequence'
export const isSuccess = ({ rule }: RuledClue): boolean => rule.role === 'success'
export const isDecisive = ({ rule }: RuledClue): boolean => rule.role === 'fatal' || rule.role === 'test'
export const endsStep = ({ rule }: RuledClue): boolean => rule.scope === 'step' || rule.scope === 'job'

/** A line speaks for its own stream and for those that run inside it. A line of no stream speaks for all. */
export const speaksFor = (outer: string, inner: string): boolean =>
  outer === '' || inner === outer || inner.startsWith(`${outer} `)

/** Makes a search for the first of these places that comes after a line and speaks for its stream. */
export function nextAmong<Found extends Place>(places: readonly Found[]): (after: Place) => Found | undefined {
  const byStream = Map.groupBy(places, ({ streamName }) => streamName)
  return ({ line, streamName }) => {
    const words = streamName === '' ? [] : streamName.split(' ')
    let first: Found | undefined
    for (let depth = 0; depth <= words.length; depth++) {
      const found = firstAfter(byStream.get(words.slice(0, depth).join(' ')) ?? [], line)
      if (found && (!first || found.line < first.line)) first = found
    }
    return first
  }
}

function firstAfter<Found extends Place>(places: readonly Found[], line: number): Found | undefined {
  return places[partitionPoint(places.length, (index) => places[index]!.line <= line)]
}

/** The work done in a clue's stream before a later line of that stream, or else before the run ends. */
export function workAfter(clue: RuledClue, later: RuledClue | undefined, { endWork }: Run): number {
  return Math.max(0, (later?.stream === clue.stream ? later.work : (endWork[clue.stream] ?? 0)) - clue.work)
}

export function distanceAfter(clue: RuledClue, later: Place | undefined, { endPosition }: Run): number {
  return Math.max(0, (later?.position ?? endPosition) - clue.lastPosition)
}

/** How well a report still stands at a later line, or else at the end. It counts half after so much work, or so many ordinary lines. */
export function holds(
  report: RuledClue,
  later: RuledClue | undefined,
  run: Run,
  half: { work: number; distance: number },
): number {
  return near(workAfter(report, later, run), half.work) * near(distanceAfter(report, later, run), half.distance)
}

/** The whole log, taken as one run. */
export function wholeLogOf(findings: Findings, log: LineLookup, printedByPassingRun?: PrintedByPassingRun): Run {
  const { lineCount, endPosition, endWork, phases, tools, milestones } = findings
  const names = new Map(findings.streams.map(({ id, name }) => [id, name]))
  const placed = findings.clues.map((clue) => ({ ...clue, streamName: names.get(clue.stream) ?? '' }))
  const stepStarts = placed.filter(({ sort }) => sort === 'step')
  const clues = placed.filter(({ sort }) => sort !== 'step').map((clue) => ({ ...clue, rule: ruleOf(clue, log) }))
  markFailedSteps(clues, stepStarts)
  return {
    line: 1,
    endLine: lineCount,
    clues,
    stepStarts,
    endPosition,
    endWork,
    phases,
    tools,
    milestones,
    ranks: findings.ranks,
    streamRanks: streamRanksOf(findings),
    log,
    printedByPassingRun,
  }
}

/** What the lines below a clue show it to be, which scan could not know. */
function ruleOf({ rule: index, sort, line }: Clue, log: LineLookup): ListedLineRule {
  const rule = log.rulebook.lineRule(index)
  if (sort === 'fatal' && rule.role === 'error')
    return { ...rule, role: 'fatal', fallback: undefined, loose: undefined }
  if (!rule.layout.hardWrapped) return rule
  const { role = 'sign', scope } = log.classify(rejoinCut(log, rule, line))?.rule ?? {}
  return { ...rule, role, scope } as ListedLineRule
}

/** Some drivers say nothing of a failed step but its last error. */
function markFailedSteps(clues: RuledClue[], stepStarts: Place[]): void {
  const nextStart = nextAmong(stepStarts)
  const nextEnd = nextAmong(clues.filter((clue) => endsStep(clue) || (isSuccess(clue) && clue.rule.unlessReported)))
  for (const clue of clues) {
    if (clue.rule.role !== 'consequence' || !clue.rule.failsStep) continue
    const [start, end] = [nextStart(clue), nextEnd(clue)]
    const endsOnIt =
      start && start.line < (end?.line ?? Infinity) ? start.position - clue.position < 2 : end?.rule.unlessReported
    if (endsOnIt) clue.rule = { ...clue.rule, scope: 'step' }
  }
}
