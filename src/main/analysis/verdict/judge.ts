/** runs → candidates → features → scores → outcome, causes and confidence. */
import type { Confidence, Outcome } from '../../../shared/analysis.ts'
import { candidatesOf } from './candidates.ts'
import { causesAmong, chainOf } from './causes.ts'
import { finishOf, type Success } from './finish.ts'
import {
  confidenceOf,
  hasFailed,
  likelihoodOf,
  rankCandidates,
  weightOf,
  type Ranked,
  type Ranking,
} from './ranking.ts'
import type { RuledClue, Run } from './run.ts'
import { closingSuccessOf } from './success.ts'

/** A run is not called succeeded while a candidate's score is this close to that of "no failure". */
const SUCCESS_MARGIN = 0.5

export interface JudgedCause {
  candidate: Ranked
  confidence: Confidence
  likelihood: number
  /** What it led to, in the order of its log. */
  chain: RuledClue[]
}

export interface Judgement {
  outcome: Outcome
  /** Best first; none unless it failed. */
  causes: JudgedCause[]
  success?: Success
  /** In a run that is `unknown`: the error that its driver has yet to report, or to get past. */
  unreported?: Ranked
  ranking: Ranking
}

/**
 * Takes one run, or the last run of each of a job's logs, whose candidates were listed while they were open. One log's
 * success never clears another's failure.
 */
export function judge(runs: readonly Run[], candidatesIn = candidatesOf, hasBothChannels = runs.length > 1): Judgement {
  const ranking = rankCandidates(runs, candidatesIn)
  if (hasFailed(ranking)) {
    const candidates = causesAmong(ranking)
    const causes = candidates.map((candidate) => {
      const likelihood = likelihoodOf(candidate, ranking, candidates)
      const confidence = confidenceOf(candidate, likelihood)
      return { candidate, likelihood, confidence, chain: chainOf(candidate, candidates, ranking) }
    })
    return { outcome: 'failed', causes, ranking }
  }
  const isClear = (ranking.candidates[0]?.score ?? -Infinity) < ranking.noFailure.score - SUCCESS_MARGIN
  const success = isClear ? (declaredSuccessOf(runs) ?? finishOf(runs, hasBothChannels)) : undefined
  if (success) return { outcome: 'succeeded', causes: [], success, ranking }
  return { outcome: 'unknown', causes: [], unreported: unreportedErrorOf(ranking), ranking }
}

/** It would be the cause if no driver were there to report it. */
function unreportedErrorOf({ candidates, noFailure }: Ranking): Ranked | undefined {
  return candidates.find(({ awaitsReport, score }) => score - awaitsReport * weightOf('awaitsReport') > noFailure.score)
}

function declaredSuccessOf(runs: readonly Run[]): Success | undefined {
  return runs
    .flatMap((run) => {
      const line = closingSuccessOf(run)?.line
      return line === undefined ? [] : [{ run, line }]
    })
    .at(-1)
}
