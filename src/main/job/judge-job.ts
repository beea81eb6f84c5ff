/** One verdict for a job: the candidates of all its logs are scored together, by the model that judges one log. */
import type { Fact } from '../../shared/analysis.ts'
import type { JobCause, JobVerdict } from '../../shared/job.ts'
import { fullerLogsOf } from '../analysis/explain/environment.ts'
import { verdictOf } from '../analysis/explain/verdict.ts'
import { withTimeLimit } from '../analysis/explain/with-progress.ts'
import { withRanks } from '../analysis/explain/with-ranks.ts'
import type { Setting } from '../analysis/explain/write-up.ts'
import { LineLookup } from '../analysis/scan/line-lookup.ts'
import { timeOf } from '../analysis/scan/time.ts'
import { stands, type CauseCandidate } from '../analysis/verdict/candidates.ts'
import { judge, type Judgement } from '../analysis/verdict/judge.ts'
import { isError, type Run } from '../analysis/verdict/run.ts'
import { isMereWord } from '../analysis/verdict/success.ts'
import type { LogFindings, PlacedLog } from './job-log.ts'
import { jobProgressOf } from './job-progress.ts'
import { jobSilencesOf, jobStateAt } from './job-time.ts'
import { placeLogs } from './place-logs.ts'
import { workElsewhereIn } from './work-elsewhere.ts'

const QUOTED_CHARS = 2000

/** The job's logs that gave no findings. */
export interface OtherLogs {
  empty?: number
  unreadable?: number
}

/** The first value of each fact, with the log that gives it. */
export function jobEnvironmentOf(logs: LogFindings[]): (Fact & { file: string })[] {
  const facts = logs.flatMap(({ file, digest }) => digest.environment.map((fact) => ({ ...fact, file })))
  return [...Map.groupBy(facts, ({ name }) => name).values()].flatMap((same) => same.slice(0, 1))
}

export function judgeJob(found: LogFindings[], { empty = 0, unreadable = 0 }: OtherLogs = {}): JobVerdict | undefined {
  const logs = placeLogs(found)
  const [longest] = logs.toSorted((a, b) => b.digest.lines.lineCount - a.digest.lines.lineCount)
  if (!longest) return undefined
  const logsByRun = new Map(logs.map((log) => [runOf(log), log]))
  const runs = [...logsByRun.keys()]
  const logOf = (run: Run | undefined): PlacedLog | undefined => run && logsByRun.get(run)

  const workElsewhere = workElsewhereIn(logs)
  const candidatesIn = (run: Run, log = logOf(run) ?? longest): CauseCandidate[] =>
    log.digest.candidates.map((own) => ({ ...own, run, workElsewhere: workElsewhere({ ...own, run }, log) }))
  const hasBothChannels = logs.length + empty > 1
  const judgement = withoutDoubtfulSuccess(judge(runs, candidatesIn, hasBothChannels), unreadable)

  const progress = jobProgressOf(logs)
  const main =
    logOf(judgement.causes[0]?.candidate.run ?? judgement.success?.run ?? judgement.unreported?.run) ??
    logs.find(({ file }) => file === progress?.file) ??
    longest
  const environment = jobEnvironmentOf(logs)
  const settingOf = ({ digest }: PlacedLog): Setting => ({
    findings: digest.findings,
    environment,
    log: lookupOf(digest),
  })
  const told = verdictOf(judgement, settingOf(main), (run) => settingOf(logOf(run) ?? main))
  const causes = told.causes.map((cause, at): JobCause => {
    const { file, digest } = logOf(judgement.causes[at]?.candidate.run) ?? main
    return {
      ...cause,
      file,
      text: lookupOf(digest)
        .shown(cause.line)
        .slice(cause.column, cause.column + QUOTED_CHARS),
    }
  })
  const verdict: JobVerdict = {
    ...told,
    mainFile: main.file,
    causes,
    // What one log lacks is its standard error, and here that is in another.
    missing: told.outcome === 'unknown' && hasBothChannels ? [] : told.missing,
    fullerLogs: fullerLogsIn(logs),
    runs: main.runs.map((run, at) => (at === main.runs.length - 1 ? { ...run, outcome: told.outcome } : run)),
    progress,
    silences: jobSilencesOf(logs),
  }
  const limit = causes[0]?.kind === 'time-limit' ? timeOf(main.digest.lines.raw(causes[0].line)) : undefined
  return withTimeLimit(withRanks(verdict, judgement, runs), limit === undefined ? undefined : jobStateAt(limit, logs))
}

const lookupOf = ({ rulebook, lines }: LogFindings['digest']): LineLookup => new LineLookup(rulebook, lines)

const runOf = ({ file, rank, host, digest }: PlacedLog): Run => ({
  ...digest.run,
  file,
  rank,
  host,
  log: lookupOf(digest),
})

/** A job is not called succeeded while one of its logs is unread, or ends on an error that it may not have survived. */
function withoutDoubtfulSuccess(judgement: Judgement, unreadable: number): Judgement {
  const { success, ranking } = judgement
  const endsOnError = ranking.candidates.some(
    (one) => one.run !== success?.run && isError(one.clue) && !isMereWord(one.clue) && one.endsRun * stands(one) > 0.25,
  )
  return success && (unreadable > 0 || endsOnError)
    ? { ...judgement, outcome: 'unknown', success: undefined }
    : judgement
}

function fullerLogsIn(logs: PlacedLog[]): JobVerdict['fullerLogs'] {
  const all = logs.flatMap(({ file, digest }) =>
    fullerLogsOf(digest.findings, lookupOf(digest)).map((quote) => ({ file, ...quote })),
  )
  return [...Map.groupBy(all, ({ text }) => text).values()].flatMap((same) => same.slice(0, 1))
}
