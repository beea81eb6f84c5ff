/** Lines that say an error did not count: `(ignored)`, `retrying`, a test that then passes. */
import { near } from './curves.ts'
import { isDecisive, isReport, nextAmong, type RuledClue, type Run } from './run.ts'

/** In ordinary lines: where an excuse counts half, and where a report takes it back. */
const EXCUSE_REACH = 7
const RETRY_REACH = 10
/** Words that any error may hold, and so show no tie to an excuse. */
const COMMON_WORDS = /^(?:error|fatal|failed|file|directory|such|found|this|that|with|support|skipping)$/

/** The answer takes a clue and its report, and says how far the clue is excused. */
export function excusesIn({ clues, log }: Run): (clue: RuledClue, report?: RuledClue) => number {
  const nextReport = nextAmong(clues.filter(isReport))
  const nextConfirmation = nextAmong(clues.filter((clue) => isReport(clue) && !clue.rule.unconfirmed))
  // Some scripts say "retrying" after their last attempt too.
  const isTakenBack = (excuse: RuledClue): boolean => {
    const report = excuse.rule.unlessReported && nextReport(excuse)
    return !!report && report.position - excuse.position <= RETRY_REACH && report.work <= excuse.work
  }
  const excuses = clues.filter((clue) => clue.sort === 'excuse' && !isTakenBack(clue))
  const nextExcuse = nextAmong(excuses)
  const logged = loggedUnder(excuses, clues)
  const wordsOf = ({ line }: RuledClue): string[] =>
    (
      log
        .content(line)
        .toLowerCase()
        .match(/[a-z]{3,}/g) ?? []
    ).filter((word) => !COMMON_WORDS.test(word))

  function applies(excuse: RuledClue, clue: RuledClue, report: RuledClue | undefined): boolean {
    const isConfirmed =
      (isReport(clue) && !clue.rule.unconfirmed) || (nextConfirmation(clue)?.line ?? Infinity) < excuse.line
    const isIntroduced = report?.rule.layout.leads === true && report.line <= clue.line
    // A tool that merely goes on excuses no failed test, and nothing that a driver has reported.
    if (excuse.rule.role !== 'excuse') return clue.rule.role !== 'test' && !isConfirmed && !isIntroduced
    if (excuse.rule.fallback && isReport(clue) && isIntroduced) return false
    if (!excuse.rule.namesPart || !(isDecisive(clue) || (clue.hasFrames && !clue.caught))) return true
    return wordsOf(clue).some((word) => wordsOf(excuse).includes(word))
  }

  return (clue, report) => {
    if (logged.has(clue)) return 1
    const excuse = nextExcuse(clue)
    if (excuse?.stream !== clue.stream) return 0
    const nearness = near(excuse.position - clue.lastPosition, EXCUSE_REACH)
    return nearness > 0.01 && applies(excuse, clue, report) ? nearness : 0
  }
}

/**
 * A logger prints "failed, retrying" first, and the traceback under it. A crash in the next attempt may stand there
 * too, so it takes several copies, each under its own excuse.
 */
function loggedUnder(excuses: RuledClue[], clues: RuledClue[]): Set<RuledClue> {
  const lines = new Set(excuses.map(({ line }) => line))
  const isUnderExcuse = ({ startLine, count }: RuledClue): boolean => count === 1 && lines.has(startLine - 1)
  const exceptions = clues.filter(({ hasFrames }) => hasFrames)
  const copies = [...Map.groupBy(exceptions, ({ key }) => key).values()]
  return new Set(copies.filter((all) => all.length > 1 && all.every(isUnderExcuse)).flat())
}
