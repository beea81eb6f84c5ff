/** Words of success: which errors one covers, and whether one speaks for the whole run. */
import type { Rulebook } from '../rules/rulebook.ts'
import { linesFrom } from '../scan/line-lookup.ts'
import { distanceAfter, endsStep, isDecisive, isError, isReport, isSuccess, nextAmong, workAfter } from './run.ts'
import type { RuledClue, Run } from './run.ts'
import { unfinishedPhaseOf } from './unfinished.ts'

/** A tool's word of success closes the run only this many ordinary lines from its end. */
const CLOSING_REACH = { tool: 10, part: 5 }
const MOST_LINES_AFTER = 50
/** A heading, a traced command that does more than tidy up, or a verb of starting. */
const STAGE = {
  begins:
    /^==> \w|^(?:\++|\$) (?!(?:exit|echo|date|set|cd|rm|cp|mv|\w+=\S*)(?: |$))[\w./]|^\W*(?:Step \d|(?:start|runn|launch|build|install|test|packag|deploy|publish|upload|push)ing\b)/i,
  ends: /\b(?:done|finished|completed?|passed|succe\w+|ended|deployed|published|uploaded|pushed)\b|^\++ exit 0$/i,
}

/** The answer takes a clue and its report, and gives the success that covers the clue. */
export function successesIn(run: Run): (clue: RuledClue, report?: RuledClue) => RuledClue | undefined {
  const successes = run.clues.filter((clue) => isSuccess(clue) && !endsStep(clue) && !clue.rule.unlessReported)
  const nextOfAnyScope = nextAmong(successes)
  const nextOfTool = nextAmong(successes.filter(({ rule }) => rule.scope === 'tool'))
  const nextConfirmation = nextAmong(run.clues.filter((clue) => isReport(clue) && !clue.rule.unconfirmed))

  return (clue, report) => {
    const confirmation = report && !report.rule.unconfirmed ? report : nextConfirmation(clue)
    const isReportedBefore = ({ line }: RuledClue): boolean => confirmation !== undefined && confirmation.line < line
    const [any, whole] = [nextOfAnyScope(clue), nextOfTool(clue)].map((success) =>
      success && !startedAfterCrash(success, clue, run) ? success : undefined,
    )
    // One suite's success covers the noise before it, but no failure of another suite.
    if (any && isError(clue) && !isDecisive(clue) && !isReportedBefore(any) && !isEchoAfterCrash(any, clue)) return any
    if (!whole || (confirmation && endsStep(confirmation) && isReportedBefore(whole))) return undefined
    // A program passes inside the checker that found fault with it.
    const reporter = confirmation?.rule.tool
    if (isDecisive(clue) && reporter === clue.rule.tool && reporter !== whole.rule.tool && !isReportedBefore(whole))
      return undefined
    return !confirmation || !isReportedBefore(whole) || ran(whole, confirmation, run) ? whole : undefined
  }
}

/** A tool cannot have got over an uncaught exception that came before its own first line. */
function startedAfterCrash({ rule }: RuledClue, clue: RuledClue, { tools }: Run): boolean {
  const isUncaught = clue.hasFrames && !clue.caught && clue.startLine < clue.line
  return isUncaught && rule.scope === 'tool' && (tools[rule.tool] ?? 0) > clue.line
}

/** A script without `set -e` says "Training completed" whatever became of its program. */
function isEchoAfterCrash(success: RuledClue, clue: RuledClue): boolean {
  return success.rule.fallback === true && clue.hasFrames && success.work <= clue.work
}

/** pip's success clears the failure of a make that pip ran, and of no other. */
function ran({ rule: { tool }, line }: RuledClue, report: RuledClue, { phases, clues }: Run): boolean {
  if (report.rule.tool === tool) return true
  const isInside = phases.some(
    (phase) => phase.tool === tool && phase.line <= report.line && report.line <= phase.endLine,
  )
  return isInside || clues.findLast((clue) => clue.line < line && isReport(clue))?.rule.tool === tool
}

/** The line that says that the whole run passed. Only its outermost driver can say so. */
export function closingSuccessOf(run: Run): RuledClue | undefined {
  const { clues, phases, stepStarts, endLine } = run
  const success = clues.findLast((clue) => isSuccess(clue) && clue.rule.scope !== 'step')
  if (!success || stepStarts.some(({ line }) => line > success.line)) return undefined
  const { scope, tool, unlessReported } = success.rule
  const driver = outermostDriverOf(run)
  if (scope === 'job' || unlessReported)
    return driver === tool || workAfter(success, undefined, run) === 0 ? success : undefined
  const goesOn =
    workAfter(success, undefined, run) > 0 ||
    unfinishedPhaseOf(run) !== undefined ||
    phases.some((phase) => success.line < phase.line && phase.line <= endLine && phase.open) ||
    clues.some((clue) => clue.line > success.line && (isReport(clue) || (isError(clue) && !isMereWord(clue))))
  const isNearEnd =
    distanceAfter(success, undefined, run) <= CLOSING_REACH[scope === 'tool' ? scope : 'part'] &&
    (!success.rule.prepares || hasLastWord(success, run))
  const isLast = !goesOn && isNearEnd && (driver ? driver === tool : !stopsInLaterStage(success, run))
  return isLast ? success : undefined
}

/** The script around a tool has announced its next stage, and has not said that it is over. */
function stopsInLaterStage({ line }: RuledClue, { endLine, log }: Run): boolean {
  const news = linesFrom(Math.max(line + 1, endLine - MOST_LINES_AFTER), endLine)
    .map((at) => log.content(at))
    .findLast((content) => STAGE.begins.test(content) || STAGE.ends.test(content))
  return news !== undefined && !STAGE.ends.test(news)
}

/** After a tool that only prepares, any output but its own notices is the start of what it prepared for. */
function hasLastWord({ line, rule }: RuledClue, { endLine, log }: Run): boolean {
  return linesFrom(line + 1, Math.min(endLine, line + MOST_LINES_AFTER)).every((at) => {
    const content = log.content(at)
    return content === '' || log.roleOf(at) !== undefined || new RegExp(`\\b${rule.tool}\\b`, 'i').test(content)
  })
}

export const isMereWord = ({ rule }: RuledClue): boolean => rule.role === 'sign' && !rule.telling

/** Of the tools that run steps, the first to print. */
export function outermostDriverOf({ tools, log }: Run): string | undefined {
  const drivers = driversOf(log.rulebook)
  return Object.entries(tools)
    .filter(([tool]) => drivers.has(tool))
    .sort((a, b) => a[1] - b[1])[0]?.[0]
}

function driversOf({ rules }: Rulebook): Set<string> {
  const stepRules = rules.filter((rule) =>
    rule.type === 'line' ? rule.scope === 'step' || rule.scope === 'job' : rule.type === 'phase' && rule.startsStep,
  )
  return new Set(stepRules.map(({ tool }) => tool))
}
