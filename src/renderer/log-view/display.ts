import { LineKind } from '../../shared/analysis.ts'
import type { Highlight } from '../../shared/settings.ts'
import type { FoldRow, LineRow, Row } from '../../shared/view.ts'
import { highlightMarks, lineMarks, type Mark } from './colouring.ts'
import { clip, foldPills, linePills, type Pill } from './pills.ts'
import { flagRuns, Shortened, storeHashes, textBeforeMessage } from './shortening.ts'

export interface Look {
  focused: boolean
  highlights: Highlight[]
}

/** A row as it is drawn. */
export interface Display {
  row: Row
  text: string
  marks: Mark[]
  pills: Pill[]
  /** The names of the phases that the row heads, where they are drawn before its text rather than as its text. */
  title?: string
  /** Set where `text` is the line's own. */
  shortened?: Shortened
}

const LONGEST_LABEL = 110

export function displayOf(row: Row, look: Look): Display {
  return row.type === 'line' ? displayLine(row, look) : displayFold(row, look)
}

const titleOf = (row: Row): string => row.heads.map((phase) => phase.name.replace(/\s+/g, ' ')).join(' › ')

function header(row: Row, pills: Pill[]): Display {
  const text = titleOf(row)
  return { row, text, pills, marks: [{ start: 0, end: text.length, className: 'log-phase-name' }] }
}

/** A line that only announces its phase says nothing that the phase's name does not. */
const onlyAnnounces = ({ heads, text, kind, role, matches }: LineRow): boolean =>
  heads.some((phase) => text.includes(phase.name)) && kind < LineKind.Warning && !role && matches.length === 0

function displayLine(row: LineRow, { focused, highlights }: Look): Display {
  if (focused && onlyAnnounces(row)) return header(row, linePills(row))
  const highlighted = highlightMarks(row.text, highlights)
  const isCommand = row.kind === LineKind.Command || row.kind === LineKind.Progress
  const candidates = focused
    ? [...textBeforeMessage(row.messageStart ?? 0), ...(isCommand ? flagRuns(row.text) : []), ...storeHashes(row.text)]
    : []
  const shortened = new Shortened(row.text, candidates, [...row.matches, ...highlighted])
  const elided = shortened.elisions.map(({ start, end }) => ({ start, end, className: 'log-elided' }))
  return {
    row,
    text: shortened.text,
    marks: shorten([...lineMarks(row), ...highlighted, ...elided], shortened),
    pills: linePills(row),
    title: titleOf(row) || undefined,
    shortened,
  }
}

function displayFold(row: FoldRow, { highlights }: Look): Display {
  if (row.heads.length > 0) return header(row, foldPills(row))
  const text = clip(new Shortened(row.label, [...flagRuns(row.label), ...storeHashes(row.label)]).text, LONGEST_LABEL)
  const highlighted = row.quotes ? highlightMarks(text, highlights) : []
  const marks = [{ start: 0, end: text.length, className: 'log-muted' }, ...highlighted]
  return { row, text, marks, pills: foldPills({ ...row, label: text }) }
}

const shorten = (marks: Mark[], shortened: Shortened): Mark[] =>
  marks.map((mark) => ({ ...mark, start: shortened.toShort(mark.start), end: shortened.toShort(mark.end) }))

export const isOpenable = (row: Row): boolean => row.type === 'fold' || row.endLine > row.line

/** What a screen reader should add to the text of the row at the cursor. */
export function announcementOf({ row, pills, title }: Display): string {
  const state = isOpenable(row) ? 'folded, Enter opens it' : row.type === 'line' && row.foldable ? 'open fold' : ''
  const role = row.role === 'cause' ? 'root cause' : row.role === 'consequence' ? 'consequence' : ''
  return [`Line ${row.line}`, title, role, ...pills.map((pill) => pill.text), state].filter(Boolean).join(', ')
}
