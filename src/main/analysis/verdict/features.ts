/** Everything that speaks for or against a candidate. Each feature measures from 0 to 1, and has a weight in weights.json. */
import { stands } from './candidates.ts'
import { many } from './curves.ts'
import type { ComparedCandidate } from './compare-candidates.ts'
import { endsStep, isError, isReport } from './run.ts'

interface Feature<Subject> {
  of: (subject: Subject) => number | boolean | undefined
  /** A clause about the candidate, for "Why this line?". */
  says: string | ((subject: Subject) => string)
}

/** The tail of a curve should not break a tie. */
const LEAST_VALUE = 0.005

const lineOf = (clue: { line: number } | undefined): string => `line ${clue?.line.toLocaleString('en')}`
const isAboveReport = ({ clue, report }: ComparedCandidate): boolean => report !== undefined && clue.line < report.line

export const FEATURES = {
  // What the line is
  stopsItsTool: {
    of: ({ clue }) => clue.rule.role === 'fatal',
    says: 'it is an error that its tool stops on',
  },
  failedTest: {
    of: ({ clue }) => clue.rule.role === 'test',
    says: 'it is a failed test',
  },
  error: {
    of: ({ clue }) => clue.rule.role === 'error',
    says: 'it reads as an error',
  },
  crash: {
    of: ({ clue, stopping }) => clue.rule.role === 'error' && stopping,
    says: 'it is an exception or a crash, which ends a program',
  },
  generalWording: {
    of: ({ clue }) => isError(clue) && clue.rule.role !== 'sign' && clue.rule.fallback && !clue.hasFrames,
    says: 'any program may print such a line and go on',
  },
  onlyLogged: {
    of: ({ clue }) => clue.rule.logged && !clue.hasFrames,
    says: "it is only a logger's record",
  },
  worryingWord: {
    of: ({ clue }) => clue.rule.role === 'sign',
    says: 'its wording hints at trouble, though no rule knows the tool that printed it',
  },
  sumsUp: {
    of: ({ wording }) => wording?.sumsUp,
    says: 'it only sums up what went before',
  },
  marksFailure: {
    of: ({ clue, wording }) => clue.rule.role === 'sign' && wording?.marksFailure,
    says: 'it is worded as a failed test or an exception is, or names a line in a file',
  },
  reportWithReason: {
    of: ({ clue }) => isReport(clue) && clue.rule.telling,
    says: 'it reports a failure, and says something of the reason',
  },
  lastWords: {
    of: ({ lastWords }) => lastWords !== undefined,
    says: ({ clue }) => `it is the last thing that the step printed before it failed on ${lineOf(clue)}`,
  },

  // Where it stands
  reported: {
    of: ({ report }) => report !== undefined,
    says: (one) => {
      if (one.report === one.clue) return 'it comes with a report of failure'
      return isAboveReport(one)
        ? `a failure is reported after it, on ${lineOf(one.report)}`
        : `it is in the output of the failure that is announced on ${lineOf(one.report)}`
    },
  },
  aboveAnnouncement: {
    of: (one) => isAboveReport(one) && one.report?.rule.layout.leads && !one.report.rule.layout.excerpts,
    says: "it is not in the failed step's own output",
  },
  farFromEnding: {
    // A program that has stopped leaves the rest of the log to its script.
    of: ({ report, remoteness, stopping }) => (report ? remoteness : remoteness * (1 - 0.9 * stopping)),
    says: ({ report }) =>
      report ? 'it is far from the report of the failure' : 'much was printed after it, and no failure was reported',
  },
  endsTheRun: {
    of: ({ endsRun }) => endsRun,
    says: 'the log ends on it, with no word of success',
  },
  awaitsReport: {
    of: ({ awaitsReport }) => awaitsReport,
    says: 'the tool that ran it would have reported a failure, and has not',
  },
  stepFailed: {
    of: ({ step }) => step === 'failed',
    says: 'the step that printed it failed',
  },

  // Whether the run got past it
  stepPassed: {
    of: ({ step }) => step === 'passed',
    says: 'the step that printed it passed',
  },
  workBeforeReport: {
    of: ({ report, work }) => report && many(work, 3),
    says: 'work went on after it',
  },
  workToTheEnd: {
    of: ({ report, work, workElsewhere = 0 }) => Math.max(report ? 0 : many(work, 2), workElsewhere),
    says: ({ workElsewhere }) =>
      workElsewhere
        ? "another of the job's logs shows that work went on"
        : 'work went on after it, and no failure was reported',
  },
  outlived: {
    of: ({ outlived }) => outlived,
    says: 'the run went on after that failure',
  },
  recurs: {
    of: ({ recurs }) => recurs,
    says: 'it recurs while work goes on',
  },
  excused: {
    of: ({ excused }) => excused,
    says: 'the log says that it was ignored, expected or tried again',
  },
  successAfter: {
    of: ({ success }) => success !== undefined,
    says: ({ success }) => `success is reported after it, on ${lineOf(success)}`,
  },
  printedByPassingRun: {
    of: ({ printedByPassingRun }) => printedByPassingRun,
    says: 'the passing run printed it too',
  },

  // The other candidates
  followsError: {
    of: ({ follows }) => follows,
    says: 'it comes after another error, and may only follow from it',
  },
  afterFailure: {
    of: ({ afterFailure }) => afterFailure,
    says: 'another failure had been reported before it',
  },
  symptom: {
    of: ({ explained, carries }) => (carries ? 1 : explained),
    says: ({ carries }) =>
      carries ? 'it only carries the exception below it' : 'it only says that something else went wrong',
  },
  commonToRanks: {
    of: ({ common }) => common,
    says: 'most ranks printed it, while another failed in a way of its own',
  },
  laterByTheClock: {
    of: ({ late }) => late,
    says: 'another process failed earlier by the clock',
  },
} satisfies Record<string, Feature<ComparedCandidate>>

/** "No failure" is a candidate in every run. Its features look at all the others. */
export const NO_FAILURE_FEATURES = {
  noFailure: {
    of: () => true,
    says: 'passing runs print errors too',
  },
  failureReported: {
    of: (all) =>
      all.reduce((most, one) => Math.max(most, isReport(one.clue) ? stands(one) * (1 - one.awaitsReport) : 0), 0),
    says: 'a failure is reported',
  },
  driverFailed: {
    of: (all) => all.some(({ clue, step }) => isReport(clue) && endsStep(clue) && step === 'failed'),
    says: 'a step or the job is reported to have failed',
  },
} satisfies Record<string, Feature<ComparedCandidate[]>>

export type FeatureName = keyof typeof FEATURES | keyof typeof NO_FAILURE_FEATURES

/** A feature that a candidate has. */
export interface Measure {
  name: FeatureName
  value: number
  says: () => string
}

export function measure<Subject>(
  features: Partial<Record<FeatureName, Feature<Subject>>>,
  subject: Subject,
): Measure[] {
  const measures: Measure[] = []
  for (const [name, { of, says }] of Object.entries(features)) {
    const value = Number(of(subject) ?? 0)
    if (value >= LEAST_VALUE)
      measures.push({ name: name as FeatureName, value, says: () => (typeof says === 'string' ? says : says(subject)) })
  }
  return measures
}
