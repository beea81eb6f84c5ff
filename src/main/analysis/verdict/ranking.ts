/** Scores the candidates: each feature's measure times its weight, summed. */
import type { Confidence } from '../../../shared/analysis.ts'
import { candidatesOf } from './candidates.ts'
import { FEATURES, measure, NO_FAILURE_FEATURES, type FeatureName, type Measure } from './features.ts'
import { areCopies } from './ranks.ts'
import { compareCandidates, type ComparedCandidate } from './compare-candidates.ts'
import { isDecisive, isReport, type Run } from './run.ts'
import WEIGHTS from './weights.json' with { type: 'json' }

/** The least likelihood for each word. docs/verdict.md gives how often each was right. */
const CONFIDENCE = { high: 0.9, medium: 0.55 }
/** The true cause may be a line that is no candidate. It counts against every cause, with this score. */
const UNKNOWN_LINE_SCORE = 5.5
const OF_ORDER: FeatureName[] = ['followsError', 'afterFailure']

export interface Scored {
  measures: Measure[]
  score: number
}

export interface Ranked extends ComparedCandidate, Scored {}

export interface Ranking {
  /** Best first, and among equals in the order of the log. */
  candidates: Ranked[]
  noFailure: Scored
}

export const weightOf = (name: FeatureName): number => WEIGHTS[name].refined

/** Takes one run, or the last run of each of a job's logs. */
export function rankCandidates(runs: readonly Run[], candidatesIn = candidatesOf): Ranking {
  const compared = compareCandidates(runs.map((run) => candidatesIn(run)))
  // Scores are added in place, since candidates point at each other.
  const candidates = compared.map((one) => Object.assign(one, scored(measure(FEATURES, one))))
  return {
    noFailure: scored(measure(NO_FAILURE_FEATURES, compared)),
    candidates: candidates.sort((a, b) => b.score - a.score),
  }
}

function scored(measures: Measure[]): Scored {
  return { measures, score: measures.reduce((sum, { name, value }) => sum + value * weightOf(name), 0) }
}

export function hasFailed({ candidates: [best], noFailure }: Ranking): boolean {
  return best !== undefined && best.score > noFailure.score
}

/** Whether two candidates tell of the same thing, so that neither counts against the other. */
export function areOne(a: ComparedCandidate, b: ComparedCandidate): boolean {
  const [first, other] = [a.leader ?? a, b.leader ?? b]
  return areCopies(a, b) || first === other || diedOf(first, other) || diedOf(other, first)
}

const diedOf = ({ clue: test }: ComparedCandidate, { clue: crash }: ComparedCandidate): boolean =>
  test.rule.role === 'test' && crash.rule.crash === true && crash.startLine === test.endLine + 1

/** The softmax of the scores: the share of all the likelihood that a cause has against the alternatives. */
export function likelihoodOf(
  cause: Ranked,
  { candidates, noFailure }: Ranking,
  otherCauses: readonly Ranked[],
): number {
  // A further cause broke by itself, so it is no less likely for coming after the first.
  const ownScore =
    cause === candidates[0] ? cause.score : scored(cause.measures.filter(({ name }) => !OF_ORDER.includes(name))).score
  const odds = ({ score }: Scored): number => Math.exp(score - ownScore)
  const alternatives = candidates.filter((one) => ![cause, ...otherCauses].some((other) => areOne(one, other)))
  const unknown = { measures: [], score: unknownLineScoreBeside(cause) }
  return 1 / (1 + [...alternatives, noFailure, unknown].reduce((sum, other) => sum + odds(other), 0))
}

/** If only work lies between a cause and its report, an unknown line would have that work after it too. */
function unknownLineScoreBeside({ clue, distance, work, measures }: Ranked): number {
  const shared =
    isDecisive(clue) && distance - work < 1 ? measures.filter(({ name }) => name === 'workBeforeReport') : []
  return UNKNOWN_LINE_SCORE + scored(shared).score
}

export function confidenceOf(cause: Ranked, likelihood: number): Confidence {
  if (likelihood >= CONFIDENCE.high) return 'high'
  const isGuess = cause.clue.rule.role === 'sign' || (isReport(cause.clue) && !cause.clue.rule.telling)
  return isGuess || (likelihood < CONFIDENCE.medium && !isReport(cause.clue)) ? 'low' : 'medium'
}
