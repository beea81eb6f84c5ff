import type { InJob, Quote, RunOutcome } from '../../shared/analysis.ts'
import { KIND_NAMES } from '../../shared/failure-kind.ts'
import { formatCount, formatDuration, plural } from '../../shared/format.ts'
import { progressNotes } from '../../shared/progress.ts'
import { formatPlace } from '../../shared/places.ts'
import { rankNotes, whereOf } from '../../shared/ranks.ts'
import type { Explanation, NestedPhase } from './explanation.ts'
import { isTrouble, withRemedy } from './notices.ts'
import { oneLine } from './terminal.ts'
import { clipped, listed, styled } from './text-style.ts'

const SHOWN_CAUSES = 5
const SHOWN_CONSEQUENCES = 6
const SHOWN_WARNINGS = 3
const SHOWN_PHASES = 8
const SHOWN_RUNS = 6
const SHOWN_TRACEBACK_LINES = 20
const LABEL_COLUMNS = 13

const OUTCOMES = {
  failed: { word: 'failed', colour: 'red' },
  succeeded: { word: 'succeeded', colour: 'green' },
  unknown: { word: 'no failure found', colour: 'yellow' },
} as const
const WITH_NAN = { word: 'succeeded, but the loss became NaN', colour: 'yellow' } as const

type Field = [label: string, values: (string | undefined)[]]

const lineOf = ({ line, file }: InJob & { line: number }): string => `line ${line}${file ? ` of ${file}` : ''}`
const quoted = (quote?: Quote & InJob): string | undefined => quote && `${quote.text} (${lineOf(quote)})`

function rowsOf(fields: Field[]): string[] {
  return fields.flatMap(([label, values]) =>
    values
      .filter((value): value is string => Boolean(value))
      .map((value, at) => `  ${styled('dim', (at === 0 ? label : '').padEnd(LABEL_COLUMNS))}${clipped(value)}`),
  )
}

/** The end of one rank's traceback, however it was shuffled with the others'. */
function tracebackRows({ ranks, line, traceback = [] }: Explanation['causes'][number]): string[] {
  const shown = traceback.filter((own) => own.line <= line).slice(-SHOWN_TRACEBACK_LINES)
  if (!ranks || shown.length < 2) return []
  return ['', ...shown.map(({ text }) => `  ${' '.repeat(text.length - text.trimStart().length)}${clipped(text)}`)]
}

function causeRows(cause: Explanation['causes'][number] & InJob, worldSize: number | undefined): string[] {
  const facts = [
    KIND_NAMES[cause.kind],
    whereOf(cause, worldSize),
    cause.tool,
    cause.count > 1 && `×${formatCount(cause.count)}`,
    `${cause.confidence} confidence`,
  ]
  const consequences = cause.consequences.map((line, at) => `${cause.consequenceTools[at]} (line ${line})`)
  return [
    '',
    `${styled(['bold', 'red'], oneLine(`Line ${cause.line}${cause.file ? ` of ${cause.file}` : ''}:`))} ${styled('bold', clipped(cause.summary))}`,
    `  ${styled('dim', oneLine(facts.filter(Boolean).join(' · ')))}`,
    ...rowsOf([
      ['Log', [cause.text]],
      ['Source', [cause.source && formatPlace(cause.source)]],
      ['Messages', (cause.messages ?? []).map(quoted)],
      ['Phase', [cause.phase]],
      ['Stream', [cause.stream]],
      ['Target', [quoted(cause.target)]],
      ['Command', [quoted(cause.command)]],
      ['Your code', [quoted(cause.userFrame)]],
      ['Note', [quoted(cause.note)]],
      ['Related', cause.related.map(quoted)],
      ['Led to', [listed(consequences, SHOWN_CONSEQUENCES)]],
      ['Why', cause.reasons],
      ['Suggestion', cause.hints.map(({ text }) => text)],
      ['Signature', [cause.signature]],
    ]),
    ...tracebackRows(cause),
  ]
}

function phaseName({ name, status, durationMs }: NestedPhase): string {
  const details = [status !== 'passed' && status, durationMs !== undefined && formatDuration(durationMs)].filter(
    Boolean,
  )
  return details.length > 0 ? `${name} (${details.join(', ')})` : name
}

const runName = ({ line, outcome }: RunOutcome, at: number): string =>
  `run ${at + 1} from line ${line}: ${OUTCOMES[outcome].word}`

function comparisonValues({ comparison }: Explanation): string[] {
  if (!comparison) return []
  const { added = [], removed = [] } = comparison.flags ?? {}
  return [
    `${plural(comparison.newLines, 'line')} not in ${comparison.goodPath}`,
    ...comparison.differences.map(({ name, good, bad }) => `${name} ${good ?? 'not stated'} → ${bad ?? 'not stated'}`),
    added.length > 0 ? `The failing command gained ${added.join(' ')}` : '',
    removed.length > 0 ? `The failing command lost ${removed.join(' ')}` : '',
  ]
}

function logRows(explanation: Explanation): string[] {
  const { warnings, phases, environment, missing, fullerLogs, notices, runs, silences = [] } = explanation
  const frequent = warnings.groups.slice(0, SHOWN_WARNINGS)
  return rowsOf([
    ['Last error', [quoted(explanation.unreportedError)]],
    ['Runs', [runs.length > 1 ? listed(runs.map(runName).reverse(), SHOWN_RUNS) : undefined]],
    ['Ranks', rankNotes(explanation).map(({ text, line, file }) => (line ? quoted({ text, line, file }) : text))],
    ['Progress', progressNotes(explanation).map(quoted)],
    ['Silences', [silences.map((silence) => `${formatDuration(silence.ms)} after ${lineOf(silence)}`).join(', ')]],
    ['Missing', missing],
    ['Fuller log', fullerLogs.map(quoted)],
    ['Comparison', comparisonValues(explanation)],
    ['Phases', [listed(phases.map(phaseName), SHOWN_PHASES)]],
    [
      'Warnings',
      [
        warnings.total > 0 ? `${formatCount(warnings.total)} in ${plural(warnings.distinct, 'group')}` : undefined,
        ...frequent.map((group) => `×${formatCount(group.count)} ${group.summary} (${lineOf(group)})`),
      ],
    ],
    [
      'Environment',
      [
        Object.entries(environment)
          .map((fact) => fact.join(' '))
          .join(', '),
      ],
    ],
    ['Notice', notices.filter((notice) => !isTrouble(notice)).map(withRemedy)],
  ])
}

export function explanationText(label: string, explanation: Explanation, logCount = ''): string {
  const { outcome, summary, causes, lines } = explanation
  const { word, colour } = outcome === 'succeeded' && explanation.progress?.nan ? WITH_NAN : OUTCOMES[outcome]
  const unshown = causes.length - SHOWN_CAUSES
  const aboutLog = logRows(explanation)
  const rows = [
    `${styled('bold', oneLine(label))}: ${styled(['bold', colour], word)} ${styled('dim', `(${logCount}${plural(lines, 'line')})`)}`,
    ...(causes.length > 0
      ? causes.slice(0, SHOWN_CAUSES).flatMap((cause) => causeRows(cause, explanation.worldSize))
      : [`  ${clipped(summary)}`]),
    ...(unshown > 0 ? ['', `And ${plural(unshown, 'more cause')}, which --json lists.`] : []),
    ...(aboutLog.length > 0 ? ['', ...aboutLog] : []),
  ]
  return `${rows.join('\n')}\n`
}
