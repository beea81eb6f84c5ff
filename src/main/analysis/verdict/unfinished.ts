/** The phases that a run stops in. Their tools have yet to say how they went. */
import type { OutlinedPhase } from '../assemble/outline.ts'
import { holds, isReport, isSuccess, type RuledClue, type Run } from './run.ts'

const CONFIGURING = /^(?:configure(?:Phase)?|configuring|CMake configure)$/

/** How much a driver's silence says. Enough to outweigh a compiler's error only while configuring, which tries what will compile. */
export const SILENCE = { afterError: 0.7, afterProbe: 1 }
/** A driver ends a step as soon as it fails. An inner tool's report counts half after more than parallel jobs or an epilogue print. */
const RUNNING_ON = { work: 30, distance: 2000 }
/** What a program still prints as it dies. */
const DYING = { work: 0.5, distance: 4 }

/** The answer takes a clue and its report, and says how far the driver's silence speaks against the clue. */
export function awaitedReportsIn(run: Run): (clue: RuledClue, report?: RuledClue) => number {
  const watchedFrom = unfinishedPhaseOf(run)?.line ?? Infinity
  const probesFrom = unfinishedConfigurationOf(run)?.line ?? Infinity
  const lastReport = run.clues.findLast(isReport)
  // After a report that leads, such as ninja's `FAILED:`, the work that goes on is still that tool's.
  const ranOn = lastReport && !lastReport.rule.layout.leads ? 1 - holds(lastReport, undefined, run, RUNNING_ON) : 0
  return (clue, report) => {
    const { rule, line } = clue
    if (!report && rule.kind === 'compile' && line >= probesFrom) return SILENCE.afterProbe
    if (line < watchedFrom) return 0
    if (report) return ranOn
    return rule.role === 'test' ? 0 : SILENCE.afterError * (1 - endsOnLastWords(clue, run))
  }
}

/** A driver speaks only once its program has exited. So where a log ends as a program dies, the silence says nothing. */
function endsOnLastWords(clue: RuledClue, run: Run): number {
  const { rule, hasFrames, caught, startLine, line } = clue
  const dies = !caught && ((hasFrames && startLine < line) || (rule.role === 'fatal' && rule.crash))
  return dies ? holds(clue, undefined, run, DYING) : 0
}

/** The outermost of those whose tool reports every failure. */
export function unfinishedPhaseOf({ phases, clues, endLine }: Run): OutlinedPhase | undefined {
  const endings = clues.filter(
    (clue) => isReport(clue) || (isSuccess(clue) && (clue.rule.scope ?? clue.rule.unlessReported)),
  )
  return phases.find(
    ({ open, reportsFailure, tool, line }) =>
      open && reportsFailure && line <= endLine && !endings.some((clue) => clue.line > line && clue.rule.tool === tool),
  )
}

/** The innermost, if it configures a build, and something around it would report its failure. */
function unfinishedConfigurationOf({ phases, endLine }: Run): OutlinedPhase | undefined {
  const phase = phases.findLast(({ open, line }) => open && line <= endLine)
  return phase && phase.depth > 0 && CONFIGURING.test(phase.name) ? phase : undefined
}
