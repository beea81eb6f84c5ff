/** What a driver, such as a CI service, Docker or Nix, says of the step in which a line was printed. */
import { endsStep, isReport, isSuccess, nextAmong, type RuledClue, type Run } from './run.ts'

export type StepOutcome = 'passed' | 'failed' | undefined

/** In lines: Nix quotes up to 25, under a heading of its own. */
const LONGEST_EXCERPT = 30

/** The answer takes a clue, and the report that introduced it, if one did. */
export function stepsIn({ clues, stepStarts, log }: Run): (clue: RuledClue, introduction?: RuledClue) => StepOutcome {
  const nextStart = nextAmong(stepStarts)
  const nextEnd = nextAmong(clues.filter((clue) => endsStep(clue) || (isSuccess(clue) && clue.rule.unlessReported)))
  const jobPassedAt = clues.findLast((clue) => isSuccess(clue) && clue.rule.scope === 'job')?.line ?? 0
  const passes = clues.filter(({ rule }) => rule.passesStream)
  const streamsPassedAt = new Map(
    passes.map(({ rule, line, streamName }) => [`${streamName} ${log.captures(rule, line).stream}`.trim(), line]),
  )
  const testsPassedAt = new Map(passes.map(({ rule, line }) => [log.captures(rule, line).target, line]))
  // A runner may try a failed test again.
  const passedLater = ({ rule, line }: RuledClue): boolean =>
    rule.role === 'test' && passes.length > 0 && line < (testsPassedAt.get(log.captures(rule, line).target) ?? 0)
  return (clue, introduction) => {
    if (passedLater(clue)) return 'passed'
    if (clue.line < Math.max(jobPassedAt, streamsPassedAt.get(clue.streamName) ?? 0)) return 'passed'
    if (isReport(clue) && endsStep(clue)) return 'failed'
    const [start, end] = [nextStart(clue), nextEnd(clue)]
    // A step that begins inside the quoted end of a failed build is that build's own.
    if (introduction && endsStep(introduction))
      return start && start.line - introduction.line <= LONGEST_EXCERPT ? 'passed' : 'failed'
    if (start && start.line <= (end?.line ?? Infinity)) return 'passed'
    return end && (isReport(end) ? 'failed' : 'passed')
  }
}
