/** The words of a report, and their order. */
import { formatBytes, formatCount, plural } from '../../../shared/format.ts'
import type { Excerpt, Report, ReportBookmark, ReportCause, Trimmed } from '../report.ts'
import { background } from './background.ts'
import {
  aside,
  omission,
  paragraph,
  quoted,
  section,
  type Block,
  type Inline,
  type Outline,
  type Section,
} from './blocks.ts'

const TITLES = { failed: 'Build failed', succeeded: 'Build succeeded', unknown: 'No failure found' }

export function outline(report: Report): Outline {
  const { file, line, lines, bytes, phase } = report
  const during: Inline[] = phase ? [', during ', { code: phase }] : []
  return {
    outcome: report.outcome,
    title: TITLES[report.outcome],
    summary: report.summary,
    introduction: [
      aside(
        line ? `Line ${line} of ` : 'From ',
        { code: file },
        ` (${plural(lines, 'line')}, ${formatBytes(bytes)})`,
        ...during,
        '.',
      ),
      ...report.notices.map((notice) => aside(notice)),
    ],
    sections: [...findings(report), ...background(report)],
    footer: `Made by Faultline${report.redacted ? ', with redaction' : ''}.${report.trimmed ? ' Parts were left out to fit.' : ''}`,
  }
}

function findings({ causes, consequences, ending, bookmarks, missing, outcome }: Report): Section[] {
  return [
    ...(causes ? causeSections(causes) : []),
    ...section(consequences, 'What failed as a result', quoted),
    ...section(ending, outcome === 'succeeded' ? 'How the build ends' : 'How the log ends', quoted),
    ...section(bookmarks, 'Bookmarks', ({ items, omitted }) => [
      ...items.flatMap(bookmarkBlocks),
      ...omission(omitted, 'bookmark'),
    ]),
    ...section(missing, 'What the log lacks', (items) => [{ type: 'list', items }]),
  ]
}

function causeSections({ items, omitted }: Trimmed<ReportCause>): Section[] {
  const total = items.length + omitted
  return items.map((cause, index) => ({
    title: total === 1 ? 'Cause' : `Cause ${index + 1} of ${total}`,
    // The first one's summary heads the report.
    collapsed: index > 0 || undefined,
    blocks: [
      ...(index > 0 ? [paragraph(cause.summary)] : []),
      ...causeBlocks(cause),
      ...(index === items.length - 1 ? omission(omitted, 'cause') : []),
    ],
  }))
}

function causeBlocks(cause: ReportCause): Block[] {
  const { excerpt, related, suggestions } = cause
  return [
    ...placeOf(cause),
    ...messageAhead(excerpt),
    ...quoted(excerpt),
    ...repeatsOf(cause),
    ...userFrameOf(cause),
    ...commandOf(cause),
    ...(related.length > 0 ? [paragraph('Earlier warnings about the same target:'), ...quoted(related)] : []),
    ...suggestions.map(suggestion),
    originOf(cause),
  ]
}

/** Under more lines than this, the message would be out of sight. */
const MAX_LINES_ABOVE_MESSAGE = 20

function messageAhead(excerpt: Excerpt): Block[] {
  const message = excerpt.findIndex((part) => 'marked' in part)
  if (message <= MAX_LINES_ABOVE_MESSAGE) return []
  return [...quoted(excerpt.slice(message, message + 1)), paragraph('With what led up to it:')]
}

const isQuoted = (text: string, excerpt: Excerpt) => excerpt.some((part) => 'text' in part && part.text.includes(text))

function repeatsOf({ omittedRepeats, count }: ReportCause): Block[] {
  if (omittedRepeats === 0) return []
  return [paragraph(`${plural(omittedRepeats, 'more error')} like it, ${formatCount(count)} in all.`)]
}

function userFrameOf({ userFrame, excerpt }: ReportCause): Block[] {
  if (!userFrame) return []
  const ending: Inline[] = isQuoted(userFrame.text, excerpt) ? ['.'] : [': ', { code: userFrame.text }]
  return [paragraph(`The innermost frame in the project's own code is on line ${userFrame.line}`, ...ending)]
}

function commandOf({ command, excerpt }: ReportCause): Block[] {
  if (!command || isQuoted(command.text, excerpt)) return []
  return [
    paragraph(`The failing command, from line ${command.line}:`),
    { type: 'output', text: command.text, wraps: true },
  ]
}

function suggestion(text: string): Block {
  return { type: 'paragraph', tone: 'suggestion', content: [{ strong: 'Suggestion' }, ` (not from the log): ${text}`] }
}

function originOf({ confidence, reasons }: ReportCause): Block {
  if (confidence === 'user') return aside('The reporter marked this line as the cause.')
  return aside([`Found with ${confidence} confidence.`, ...reasons].join(' '))
}

function placeOf({ target, stream }: ReportCause): Block[] {
  const targetPart: Inline[] = target ? ['Failing target: ', { code: target }, stream ? '. ' : '.'] : []
  const streamPart: Inline[] = stream ? ['Stream: ', { code: stream }, '.'] : []
  return target || stream ? [paragraph(...targetPart, ...streamPart)] : []
}

function bookmarkBlocks({ line, note, stale, excerpt }: ReportBookmark): Block[] {
  const remark = `${stale ? ' (changed since it was marked)' : ''}${note && `: ${note}`}`
  return [paragraph({ strong: `Line ${line}` }, remark), ...quoted(excerpt)]
}
