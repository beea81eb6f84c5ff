/** Lists the lines that may be a run's cause, each with what the rest of the run says about it. */
import { isBuildScript } from '../scan/wrappers.ts'
import { wasAllowedToFail, wasRunByBuildTool } from './commands.ts'
import { excusesIn } from './excuses.ts'
import { lastWordsOf } from './last-words.ts'
import { many } from './curves.ts'
import { isScriptComment } from './quoted-script.ts'
import {
  distanceAfter,
  endsStep,
  holds,
  isDecisive,
  isError,
  isReport,
  isSuccess,
  nextAmong,
  workAfter,
} from './run.ts'
import type { RuledClue, Run } from './run.ts'
import { stepsIn, type StepOutcome } from './steps.ts'
import { isMereWord, successesIn } from './success.ts'
import { awaitedReportsIn, SILENCE } from './unfinished.ts'
import { wordingOf, type Wording } from './wording.ts'

/** A report that leads speaks for the lines below it, this far at most. */
const LONGEST_ACCOUNT = 600
/** Each of these means reading the log again. */
const MOST_LAST_WORDS = 8
const MOST_WORDINGS = 300
const MOST_READ_ABOVE = 50
/** With more work after it, an error loses anyway. */
const MOST_WORK_AFTER = 50

/** After so much work, or so many ordinary lines, a report that nothing has confirmed counts half. */
const HOLDS = {
  crash: { work: 2, distance: 2000 },
  unconfirmed: { work: 2, distance: 150 },
  untilException: { work: 0.7, distance: 8 },
}

/** Measures run from 0 to 1. */
export interface CauseCandidate {
  clue: RuledClue
  run: Run
  /** The first report of a failure that speaks for it. A report is its own. */
  report: RuledClue | undefined
  /** To that report, or else to the end of the run. */
  distance: number
  work: number
  step: StepOutcome
  excused: number
  /** The success that covers it. */
  success: RuledClue | undefined
  /** Its report is one that a run can survive, and the run went on. */
  outlived: number
  recurs: number
  /** The run stops inside a tool that would have reported its failure, and has not. */
  awaitsReport: number
  printedByPassingRun: boolean
  /** In a job: another of its logs shows that the program went on. */
  workElsewhere?: number
  /** For a report that gives no reason: the last line that the failed step printed, if no rule knows it. */
  lastWords?: number
  /** For a line in a general format above a report. */
  wording?: Wording
}

export function candidatesOf(run: Run): CauseCandidate[] {
  const reports = run.clues.filter(isReport)
  const nextReport = nextAmong(reports)
  const introductions = introductionsIn(run)
  const stepOf = stepsIn(run)
  const excuseOf = excusesIn(run)
  const successOf = successesIn(run)
  const outlived = outlivedIn(run)
  const recurrences = recurrencesIn(run)
  const awaitsReport = awaitedReportsIn(run)
  function outlivedBy(report: RuledClue, clue: RuledClue): number {
    const known = outlived.get(report)
    if (isDecisive(clue)) return report.rule.crash ? 0 : (known ?? 0)
    // Any report leaves doubt if no known error stands behind it, and much work comes before the next.
    const next = endsStep(report) || report.rule.layout.leads ? undefined : nextReport(report)
    return known ?? (next ? many(workAfter(report, next, run), 30) / 2 : 0)
  }
  // cargo prints a build script's output again if the script fails.
  const isRelayed = ({ streamName }: RuledClue): boolean => 'cargo' in run.tools && isBuildScript(streamName)

  const candidates = run.clues
    .filter((clue) => isError(clue) || isReport(clue))
    .map((clue): CauseCandidate => {
      const introduction = introductions.get(clue)
      const report =
        isReport(clue) && !clue.rule.crash ? clue : (introduction ?? (isReport(clue) ? clue : nextReport(clue)))
      const isInReport = report !== undefined && report.line <= clue.line
      // A test run reports at its end, however long ago a test failed.
      const isFinal = isInReport || clue.rule.role === 'test' || clue.rule.conclusive
      return {
        clue,
        run,
        report,
        distance: isFinal ? 0 : distanceAfter(clue, report, run),
        work: isFinal ? 0 : workAfter(clue, report, run),
        step: stepOf(clue, introduction),
        excused: isRelayed(clue) ? 1 : excuseOf(clue, report),
        success: successOf(clue, introduction ?? report),
        outlived: report && !introduction ? outlivedBy(report, clue) : 0,
        recurs: isError(clue) ? many(recurrences.get(clue.family) ?? 0, 2) : 0,
        awaitsReport: awaitsReport(clue, report),
        printedByPassingRun: !clue.rule.scope && run.printedByPassingRun?.(run.log.shown(clue.line)) === true,
      }
    })
  readAboveLastErrors(candidates, run)
  const bareReports = candidates.filter((one) => isReport(one.clue) && !one.clue.rule.telling && stands(one) > 0.5)
  for (const candidate of bareReports.slice(0, MOST_LAST_WORDS))
    candidate.lastWords = lastWordsOf(candidate.clue, run.log)
  const general = candidates.filter(
    (one) => one.clue.rule.fallback && isError(one.clue) && one.report && stands(one) > 0.5,
  )
  for (const candidate of general.sort((a, b) => a.distance - b.distance).slice(0, MOST_WORDINGS))
    candidate.wording = wordingOf(candidate.clue.line, run.log)
  return candidates
}

/** From 0, if the run got past a candidate, to 1, if it did not. Only one that stands can count against another. */
export function stands(candidate: CauseCandidate): number {
  const { step, success, printedByPassingRun, excused, outlived, recurs, workElsewhere = 0 } = candidate
  if (step === 'passed' || success || printedByPassingRun) return 0
  return (1 - excused) * (1 - outlived) * (1 - recurs) * (1 - workElsewhere)
}

/** Where no failure is confirmed, all rests on the last few errors. The lines above them may explain them. */
function readAboveLastErrors(candidates: CauseCandidate[], run: Run): void {
  const isConfirmed = ({ rule }: RuledClue): boolean => !rule.nested && !rule.unconfirmed
  const lastReport = run.clues.findLast((clue) => isReport(clue) && isConfirmed(clue))?.line ?? 0
  const last = candidates.filter(
    (one) => one.clue.line > lastReport && !isMereWord(one.clue) && stands(one) > 0.1 && one.work < MOST_WORK_AFTER,
  )
  for (const candidate of last.slice(-MOST_READ_ABOVE)) {
    const { clue, report } = candidate
    if (wasAllowedToFail(clue, run) || isScriptComment(clue.line, run.log)) candidate.excused = 1
    if (!report && !isDecisive(clue) && wasRunByBuildTool(clue, run)) candidate.awaitsReport ||= SILENCE.afterError
  }
}

/** For each clue below a report that leads, such as ninja's `FAILED:`, that report. */
function introductionsIn({ clues }: Run): Map<RuledClue, RuledClue> {
  const introductions = new Map<RuledClue, RuledClue>()
  const leaders = new Map<number, RuledClue>()
  for (const clue of clues) {
    const leader = leaders.get(clue.stream)
    if (
      leader &&
      clue.position - leader.position <= LONGEST_ACCOUNT &&
      (!isReport(clue) || clue.rule.crash || endsStep(leader))
    )
      introductions.set(clue, leader)
    if (isReport(clue) && clue.rule.layout.leads) leaders.set(clue.stream, clue)
    else if (isReport(clue) && !(leader?.rule.layout.excerpts && !endsStep(clue))) leaders.delete(clue.stream)
    else if (isSuccess(clue) && endsStep(clue)) leaders.delete(clue.stream)
  }
  return introductions
}

/** Scripts kill their helpers, and programs try a compiler as they start. A build's driver confirms a real failure at once. */
function outlivedIn(run: Run): Map<RuledClue, number> {
  const isSurvivable = ({ rule, exited }: RuledClue): boolean =>
    (rule.unconfirmed ?? rule.crash ?? (rule.nested && exited)) === true
  const reports = run.clues.filter(isReport)
  const nextConfirmation = nextAmong(reports.filter((report) => !isSurvivable(report)))
  const nextException = nextAmong(run.clues.filter((clue) => clue.rule.role === 'error' && clue.hasFrames))
  return new Map(
    reports.filter(isSurvivable).map((report) => {
      const [confirmation, exception] = [nextConfirmation(report), nextException(report)]
      if (report.rule.nested && confirmation) return [report, 0]
      if (report.rule.crash) return [report, 1 - holds(report, confirmation, run, HOLDS.crash)]
      const diedOtherwise = report.rule.unconfirmed && exception && exception.line < (confirmation?.line ?? Infinity)
      if (diedOtherwise) return [report, 1 - holds(report, exception, run, HOLDS.untilException)]
      return [report, 1 - holds(report, confirmation, run, HOLDS.unconfirmed)]
    }),
  )
}

/** By family: how often an error came again after more work. Compilers that run side by side don't count. */
function recurrencesIn({ clues }: Run): Map<number, number> {
  const counts = new Map<number, number>()
  const lastWork = new Map<string, number>()
  for (const { rule, hasFrames, family, stream, work } of clues) {
    if (rule.role !== 'error' && !(rule.role === 'fatal' && hasFrames)) continue
    const id = `${stream} ${family}`
    if (work > (lastWork.get(id) ?? Infinity)) counts.set(family, (counts.get(family) ?? 0) + 1)
    lastWork.set(id, work)
  }
  return counts
}
