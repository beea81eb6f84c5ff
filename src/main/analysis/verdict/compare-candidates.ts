/** What the candidates say about each other: which follows from which, and which only waited on another. */
import { elapsed, timeOf } from '../scan/time.ts'
import { stands, type CauseCandidate } from './candidates.ts'
import { far, many, near } from './curves.ts'
import { copyKeyOf, isOfRank, ranksOf } from './ranks.ts'
import { endsStep, isDecisive, isError, isReport, type RuledClue } from './run.ts'

/** In ordinary lines: where two errors are half as likely to belong together. */
const NEIGHBOURS = { fatal: 40, chained: 60, error: 1, sign: 2.5 }
const NEIGHBOURS_COMPARED = 6
/** How firmly a failure with no known error holds its place against later ones, where an error's is 1. */
const STRENGTH = { withReason: 0.7, bare: 0.5, vague: 0.7, addedByStep: 0.4 }
const CARRIED_WITHIN = 2
/** In each log. Each of these means reading the log again. */
const MOST_TIMED = 200
/** Two hosts' clocks may differ by a few seconds. */
export const CLOCK_DOUBT_MS = 30_000
const CARRYING =
  /:$|\b(?:raised in|[Oo]riginal (?:[Tt]raceback|error|exception)|following (?:error|exception)|[Rr]emote ?[Tt]raceback)/

/** Measures run from 0 to 1. */
export interface ComparedCandidate extends CauseCandidate {
  /** How far it is from its report or the end of the run, by way of the errors that follow it. */
  remoteness: number
  /** The run ends on it, or on the errors that follow it, with no report. */
  endsRun: number
  /** How surely a program stops at it, or at the errors that follow it. */
  stopping: number
  /** It follows another error, or repeats one. */
  follows: number
  /** The first of the errors that it follows. */
  leader?: ComparedCandidate
  /** Another failure was reported before it. */
  afterFailure: number
  /** It is a symptom, and there is an error for it to be the symptom of. */
  explained: number
  /** It only carries the exception below it. */
  carries: boolean
  /** Another stream or log failed earlier by the clock. */
  late: number
  /** Many ranks printed it, and a few another error. Those few are likelier to have started it. */
  common: number
}

/** Takes the candidates of one run, or of the runs that make up a job. */
export function compareCandidates(runs: CauseCandidate[][]): ComparedCandidate[] {
  const compared = runs.flatMap((candidates) => {
    const own = candidates.map(withOwnMeasures)
    for (const stream of Map.groupBy(own, ({ clue }) => clue.stream).values()) {
      const errors = stream.filter(({ clue }) => isError(clue))
      markCarriers(errors)
      for (const peers of Map.groupBy(errors, ({ clue }) => (isDecisive(clue) ? 'decisive' : clue.rule.role)).values())
        linkNeighbours(peers)
    }
    markRepeats(own)
    return own
  })
  markSymptoms(compared)
  for (const own of Map.groupBy(compared, ({ run }) => run).values()) markLaterFailures(own)
  const failures = compared.filter((one) => isError(one.clue) && strengthOf(one) * stops(one.clue) > 0.4)
  markLate(failures)
  markCommon(failures)
  return compared
}

function withOwnMeasures(candidate: CauseCandidate): ComparedCandidate {
  const remoteness = far(candidate.distance)
  const { clue, report, distance, work } = candidate
  const mayEndRun = !report && !candidate.success && (clue.rule.role !== 'sign' || clue.rule.telling)
  const endsRun = mayEndRun ? near(distance, 2.5) * near(work, 0.5) : 0
  return {
    ...candidate,
    remoteness,
    endsRun,
    stopping: stops(clue),
    follows: 0,
    afterFailure: 0,
    explained: 0,
    carries: false,
    late: 0,
    common: 0,
  }
}

/** How surely a program stops at a line. */
export function stops({ rule, hasFrames, caught, startLine, line }: RuledClue): number {
  if (rule.role === 'test' || rule.conclusive) return 1
  if (caught) return 0.5
  if (rule.role === 'fatal' || rule.crash) return 1
  // Only a backtrace that is printed above its message shows whether the exception was caught.
  return hasFrames ? (startLine < line ? 1 : 0.5) : 0
}

/** How well a candidate would do as the reason for something else. */
function strengthOf(candidate: ComparedCandidate): number {
  const { carries, explained, work } = candidate
  return carries ? 0 : strengthOfLine(candidate) * stands(candidate) * (1 - explained) * (1 - many(work, 4))
}

function strengthOfLine({ clue, remoteness }: ComparedCandidate): number {
  if (isDecisive(clue)) return 1
  if (clue.rule.role === 'error') return 1 - remoteness * (1 - stops(clue))
  return isReport(clue) && clue.rule.telling ? STRENGTH.withReason : STRENGTH.bare
}

function markCarriers(errors: ComparedCandidate[]): void {
  errors.forEach((candidate, at) => {
    const { clue, run } = candidate
    const inner = errors[at + 1]?.clue
    if (clue.rule.role !== 'error' || !inner || inner.chained || inner.rule.role === 'sign') return
    if (inner.position - clue.lastPosition > CARRIED_WITHIN || !(inner.hasFrames || clue.hasFrames)) return
    candidate.carries = inner.family !== clue.family && CARRYING.test(run.log.content(clue.line))
  })
}

/** Of errors that stand together the first is the cause, and it is as near to the report as the last is. */
function linkNeighbours(peers: ComparedCandidate[]): void {
  const links = peers.map((later, at) =>
    peers
      .slice(Math.max(0, at - NEIGHBOURS_COMPARED), at)
      .map((earlier) => ({ earlier, later, link: linkOf(earlier, later, earlier === peers[at - 1]) })),
  )
  for (const { earlier, later, link } of links.flat()) {
    if (link > 0.5) later.leader ??= earlier.leader ?? earlier
    later.follows = Math.max(later.follows, link)
  }
  for (const { earlier, later, link } of links.flat().reverse()) {
    earlier.remoteness -= link * Math.max(0, earlier.remoteness - later.remoteness)
    earlier.stopping += link * Math.max(0, later.stopping - earlier.stopping)
    if (isSupersededBy(earlier, later)) earlier.stopping = Math.min(earlier.stopping, (1 + link) / 2)
    earlier.endsRun += link * Math.max(0, later.endsRun - earlier.endsRun)
  }
}

/** A stream that raises another exception later on was not ended by the first. */
function isSupersededBy({ clue, report }: ComparedCandidate, { clue: later }: ComparedCandidate): boolean {
  return (
    !report &&
    clue.hasFrames &&
    later.hasFrames &&
    !later.chained &&
    !later.rule.symptom &&
    later.family !== clue.family
  )
}

function linkOf(earlier: ComparedCandidate, later: ComparedCandidate, isNext: boolean): number {
  const [first, second] = [earlier.clue, later.clue]
  const isOutranked = (first.rule.symptom && !second.rule.symptom) || (first.rule.loose && stops(second) > 0)
  if (earlier.report !== later.report || earlier.carries || isOutranked) return 0
  if (first.rule.role === 'test') return stands(earlier)
  const sort =
    second.chained && first.hasFrames && isNext
      ? 'chained'
      : isDecisive(first)
        ? 'fatal'
        : first.rule.role === 'sign'
          ? 'sign'
          : 'error'
  return (
    stands(earlier) * near(second.position - first.lastPosition, NEIGHBOURS[sort]) * near(second.work - first.work, 3)
  )
}

/** Drivers print a failed step's last lines again, and every rank prints the same exception. */
function markRepeats(candidates: ComparedCandidate[]): void {
  const firsts = new Map<number, ComparedCandidate>()
  for (const candidate of candidates.filter(({ clue }) => isError(clue) && clue.rule.role !== 'sign')) {
    const first = firsts.get(candidate.clue.key)
    if (!first || strengthOf(first) < 0.5) firsts.set(candidate.clue.key, candidate)
    else {
      // A copy that is much nearer to a report is a failure of its own.
      const fartherBy = Math.max(0, first.remoteness - candidate.remoteness)
      candidate.follows = Math.max(candidate.follows, strengthOf(first) * (1 - fartherBy))
      candidate.leader ??= first.leader ?? first
    }
  }
}

/** What comes after a reported failure mostly repeats it, or is printed while cleaning up. */
function markLaterFailures(candidates: ComparedCandidate[]): void {
  const strongest = { any: 0, precise: 0 }
  /** By report: the strongest of its candidates. It counts once the report and its account are over. */
  const pending = new Map<RuledClue, number>()
  for (const candidate of candidates) {
    const { clue, report } = candidate
    for (const [other, strength] of pending) {
      if (other.line > clue.line || other === report) continue
      strongest.any = Math.max(strongest.any, strength)
      if (!isVague(other)) strongest.precise = Math.max(strongest.precise, strength)
      pending.delete(other)
    }
    // `BUILD FAILURE` is often followed by a line that says why.
    candidate.afterFailure = isReport(clue) && clue.rule.telling ? strongest.precise : strongest.any
    if (report) pending.set(report, Math.max(pending.get(report) ?? 0, strengthAsFailure(candidate, report)))
  }
}

const isVague = (report: RuledClue): boolean => report.rule.fallback === true && !endsStep(report)

function strengthAsFailure(candidate: ComparedCandidate, report: RuledClue): number {
  const strength = strengthOf(candidate)
  // A report that leads is about what follows it.
  if (report.rule.layout.leads && candidate.clue.line <= report.line && !isDecisive(candidate.clue)) return 0
  if (report.rule.scope === 'job') return stands(candidate)
  const failsStep = report.rule.scope === 'step' || (report.rule.telling && candidate.step === 'failed')
  if (failsStep) return strength + STRENGTH.addedByStep * (stands(candidate) - strength)
  return isVague(report) && !isDecisive(candidate.clue) ? strength * STRENGTH.vague : strength
}

/** One rank's exception explains the others' time-outs, whichever was printed first. A lesser error must be just above. */
function markSymptoms(candidates: ComparedCandidate[]): void {
  const forceOf = (one: ComparedCandidate): number =>
    isError(one.clue) && !one.clue.rule.symptom ? strengthOf(one) * stops(one.clue) : 0
  const strongest = candidates.reduce((a, b) => (a && forceOf(a) >= forceOf(b) ? a : b), candidates[0])
  const death = candidates.find(
    (one) => isReport(one.clue) && one.clue.rule.crash && !one.clue.rule.symptom && stands(one) > 0.5,
  )
  const symptoms = new Set(candidates.filter(({ clue }) => clue.rule.symptom))
  const explain = (symptom: ComparedCandidate, ...by: number[]): void => {
    if (symptoms.has(symptom)) symptom.explained = Math.max(symptom.explained, ...by)
  }
  let [before, after] = [0, 0]
  let above: ComparedCandidate[] = []
  for (const one of candidates) {
    if (symptoms.has(one)) explain(one, before, ...above.map((error) => leadsTo(error, one)))
    else if (isError(one.clue)) above = [...above.slice(1 - NEIGHBOURS_COMPARED), one]
    before = Math.max(before, forceOf(one))
  }
  // In the symptom's own stream, an error that comes after the next report of failure does not explain it.
  for (const one of candidates.toReversed()) {
    explain(one, after, strongest && isApart(strongest, one) ? forceOf(strongest) : 0)
    // A process that was killed leaves no error of its own, and its peers lose it.
    if (death && isApart(death, one) && isError(one.clue)) explain(one, stands(death))
    after = isReport(one.clue) && !symptoms.has(one) ? 0 : Math.max(after, forceOf(one))
  }
}

function leadsTo(error: ComparedCandidate, { clue, run }: ComparedCandidate): number {
  const isWord = error.clue.rule.role === 'sign'
  if (error.run !== run || (isWord && !clue.rule.deliberate)) return 0
  return stands(error) * near(clue.position - error.clue.lastPosition, isWord ? 4 : 12) * near(error.work, 3)
}

const isApart = (a: ComparedCandidate, b: ComparedCandidate): boolean =>
  a.run !== b.run || a.clue.stream !== b.clue.stream

function markCommon(failures: ComparedCandidate[]): void {
  const ofRanks = failures.filter((one) => isOfRank(one) && !one.clue.chained)
  // What a rank printed before its last error, it survived or printed in an earlier run.
  const lastOfEach = new Map(ofRanks.map((one) => [ranksOf(one)[0], one]))
  const copies = [...Map.groupBy(lastOfEach.values(), copyKeyOf).values()]
  const fewest = copies.reduce((least, { length }) => Math.min(least, length), Infinity)
  for (const alike of copies) for (const one of alike) one.common = 1 - fewest / alike.length
}

function markLate(all: ComparedCandidate[]): void {
  const failures = [...Map.groupBy(all, ({ run }) => run).values()].flatMap((own) => own.slice(0, MOST_TIMED))
  if (!failures.some((other) => failures[0] && isApart(failures[0], other))) return
  const timed = failures.map((candidate) => ({ candidate, time: timeOf(candidate.run.log.raw(candidate.clue.line)) }))
  const [first] = timed.filter(({ time }) => time !== undefined).sort((a, b) => (a.time ?? 0) - (b.time ?? 0))
  for (const { candidate, time } of timed) {
    if (first && isApart(first.candidate, candidate))
      candidate.late = 1 - near(elapsed(first.time, time) ?? 0, CLOCK_DOUBT_MS)
  }
}
