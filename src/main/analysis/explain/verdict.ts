/** Puts a judgement into the words that the user reads. */
import type { Verdict } from '../../../shared/analysis.ts'
import { fullerLogsOf } from './environment.ts'
import type { Judgement } from '../verdict/judge.ts'
import type { Run } from '../verdict/run.ts'
import { tidy } from './describe.ts'
import { missingEvidence } from './missing.ts'
import { phasesAround } from './phase-lookup.ts'
import { writeUp, type Setting } from './write-up.ts'

/** In a job, `setting` is the main log's, and a cause may lie in another. */
export function verdictOf(
  judgement: Judgement,
  setting: Setting,
  settingOf: (run: Run) => Setting = () => setting,
): Omit<Verdict, 'runs'> {
  const { findings, log } = setting
  const { outcome, success } = judgement
  const causes = judgement.causes.map((cause) => writeUp(cause, judgement, settingOf(cause.candidate.run)))
  const common = { causes, fullerLogs: fullerLogsOf(findings, log) }
  const [judged] = judgement.causes
  if (judged && causes[0]) {
    const missing = missingEvidence(judged.candidate, causes[0].backtraces)
    return { outcome, summary: causes[0].summary, missing, ...common }
  }
  if (success)
    return { outcome, summary: tidy(log.content(success.line)), closingLine: success.line, missing: [], ...common }

  const closingLine = findings.lineCount
  const phase = phasesAround(findings.phases, { line: closingLine, stream: 0 }).findLast(({ open }) => open)
  const where = `line ${closingLine.toLocaleString('en')}${phase ? `, inside ${phase.name}` : ''}`
  const errorLine = judgement.unreported?.clue.line
  const ending = errorLine ? 'after an error that has not yet failed the run' : 'with no word of failure or success'
  return {
    outcome,
    summary: `The log stops at ${where}, ${ending}`,
    ...(errorLine && { unreportedError: { line: errorLine, text: tidy(log.content(errorLine)) } }),
    closingLine,
    missing: [
      'The log may be cut off, or may lack standard error. Capture both streams with `COMMAND 2>&1 | tee build.log`.',
    ],
    ...common,
  }
}
