/** The second question: walking inward from each report of a failure, which line started it? */
import type { ErrorRole } from '../rule.ts'
import { isConsequence, isSuspect, speaksFor, type RuledClue } from './failures.ts'

/** A line that may be a cause, with what speaks for it. */
export interface Suspect {
  clue: RuledClue
  /** The report of a failure that led to it. There is none where the log simply ends. */
  report?: RuledClue
  /** In ordinary lines, from the report or the end of the log to the nearest error of its cluster. */
  distance: number
  /** Later errors of its cluster. */
  followers: RuledClue[]
}

/** What an error is worth right beside the report. It loses `FADING` with each doubling of its distance. */
const WORTH: Record<ErrorRole, number> = { fatal: 100, test: 90, error: 60, sign: 28 }
const FADING = 7
/** What the report itself is worth as a cause. */
const REPORT_WORTH = { telling: 45, bare: 5 }
/** A report that comes before its cause has little to do with what stands above it. */
const WRONG_SIDE = 25
const LONGEST_ACCOUNT = 600

/** Errors with no more ordinary lines than this between them are one cluster, whose first is the suspect. */
const CLUSTER_GAP: Record<ErrorRole, number> = { fatal: 30, test: Infinity, error: 1, sign: 2 }

const roleOf = ({ rule }: RuledClue): ErrorRole => rule.role as ErrorRole
export const isDecisive = ({ rule }: RuledClue): boolean => rule.role === 'fatal' || rule.role === 'test'

interface Candidate {
  clue: RuledClue
  distance: number
  worth: number
}

/** One suspect for each report that has errors of its own, in the order of the log, and always one for the first. */
export function suspectsAmong(clues: readonly RuledClue[], endPosition: number): Suspect[] {
  const suspects: Suspect[] = []
  let unclaimed: RuledClue[] = []
  let claimedUpTo = -1
  clues.forEach((clue, at) => {
    if (at <= claimedUpTo) return
    if (isSuspect(clue)) unclaimed.push(clue)
    if (!isConsequence(clue)) return
    const shares = ({ job }: RuledClue): boolean => speaksFor(clue.job, job)
    const account = clue.rule.leads ? accountBelow(clues, at) : []
    const suspect = suspectFor(clue, unclaimed.filter(shares), account.filter(isSuspect))
    unclaimed = unclaimed.filter((other) => !shares(other))
    if (account.includes(suspect.clue) && account.every(shares)) claimedUpTo = at + account.length
    suspects.push(suspect)
  })
  const last = best(unclaimed.map((clue) => candidate(clue, endPosition - clue.lastPosition)))
  return last ? [...suspects, { ...clusterOf(last.clue, unclaimed), distance: last.distance }] : suspects
}

/** What follows a leading report, up to the next report that is not also an introduction. */
function accountBelow(clues: readonly RuledClue[], at: number): RuledClue[] {
  const account: RuledClue[] = []
  const report = clues[at]
  for (let next = at + 1, clue = clues[next]; clue && report; clue = clues[++next]) {
    if (clue.position - report.position > LONGEST_ACCOUNT) break
    if (clue.stream !== report.stream) continue
    if (
      isConsequence(clue) &&
      (!clue.rule.leads || account.some((earlier) => isSuspect(earlier) && roleOf(earlier) !== 'sign'))
    )
      break
    account.push(clue)
  }
  return account
}

function suspectFor(report: RuledClue, above: RuledClue[], below: RuledClue[]): Suspect {
  const penalty = report.rule.leads ? WRONG_SIDE : 0
  const chosen = best([
    ...above.map((clue) => candidate(clue, report.position - clue.lastPosition, roleOf(clue) === 'test' ? 0 : penalty)),
    // The whole account belongs to the report, so distance only breaks ties.
    ...below.map((clue) => candidate(clue, Math.min(2, (clue.position - report.position) / LONGEST_ACCOUNT))),
  ])
  const ownWorth = report.rule.telling ? REPORT_WORTH.telling : REPORT_WORTH.bare
  if (!chosen || chosen.worth < ownWorth) return { clue: report, report, distance: 0, followers: [] }
  return { ...clusterOf(chosen.clue, below.includes(chosen.clue) ? below : above), report, distance: chosen.distance }
}

function candidate(clue: RuledClue, distance: number, penalty = 0): Candidate {
  // A test run reports at its end, however long ago a test failed.
  const fading = roleOf(clue) === 'test' ? 0 : FADING * Math.log2(1 + Math.max(0, distance) / 2)
  return { clue, distance, worth: WORTH[roleOf(clue)] - fading - penalty }
}

function best(candidates: Candidate[]): Candidate | undefined {
  return candidates.reduce<Candidate | undefined>((a, b) => (a && a.worth >= b.worth ? a : b), undefined)
}

function clusterOf(member: RuledClue, errors: readonly RuledClue[]): Pick<Suspect, 'clue' | 'followers'> {
  const peers = errors.filter(
    (other) =>
      other.stream === member.stream && (isDecisive(member) ? isDecisive(other) : roleOf(other) === roleOf(member)),
  )
  let first = member
  for (const earlier of peers.slice(0, peers.indexOf(member)).reverse()) {
    if (first.position - earlier.lastPosition <= CLUSTER_GAP[roleOf(earlier)]) first = earlier
  }
  return { clue: first, followers: peers.slice(peers.indexOf(first) + 1) }
}
