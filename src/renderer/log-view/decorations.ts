import { editor, Range } from 'monaco-editor/editor/editor.api'
import type { Bookmark } from '../../shared/bookmarks.ts'
import type { Row } from '../../shared/view.ts'
import { isOpenable, type Display } from './display.ts'

type Decoration = editor.IModelDeltaDecoration

/** On the ends of a sliced line; a click on one moves the slice. */
export const EARLIER_CLASS = 'log-earlier'
export const LATER_CLASS = 'log-later'

function gutterClass(row: Row, isCause: boolean): string | undefined {
  if (isCause) return 'log-sign log-sign-cause'
  if (isOpenable(row)) return 'log-sign log-sign-closed'
  if (row.type === 'line' && row.foldable) return 'log-sign log-sign-open'
  return row.role === 'consequence' ? 'log-sign log-sign-consequence' : undefined
}

function rowClass(row: Row, isCause: boolean): string | undefined {
  if (isCause) return 'log-row-cause'
  if (row.role === 'context' || row.role === 'cause') return 'log-row-context'
  if (row.type === 'line' && row.endLine > row.line) return 'log-row-above-gap'
  return row.heads.length > 0 ? 'log-row-phase' : undefined
}

function injected(
  at: number,
  column: number,
  side: 'before' | 'after',
  content: string,
  className: string,
): Decoration {
  const text: editor.InjectedTextOptions = {
    content,
    inlineClassName: className,
    inlineClassNameAffectsLetterSpacing: true,
    cursorStops: editor.InjectedTextCursorStops.None,
  }
  return { range: new Range(at, column, at, column), options: { showIfCollapsed: true, [side]: text } }
}

/** What is drawn around a row's text and is no part of it. */
function injectionsOf({ row, text, title, pills }: Display, at: number): Decoration[] {
  const before = (content: string, className = ''): Decoration => injected(at, 1, 'before', content, className)
  const after = (content: string, className = ''): Decoration =>
    injected(at, text.length + 1, 'after', content, className)
  const sliced = row.type === 'line' ? row : { offset: 0, clipped: false }
  return [
    ...(title ? [before(title, 'log-phase-name'), before('  ')] : []),
    ...(sliced.offset > 0 ? [before('‹ earlier', `log-pill ${EARLIER_CLASS}`), before(' ')] : []),
    ...(sliced.clipped ? [after(' '), after('more ›', `log-pill ${LATER_CLASS}`)] : []),
    ...pills.flatMap((pill) => [after(' '), after(pill.text, `log-pill log-pill-${pill.tone}`)]),
  ]
}

function decorateRow(display: Display, at: number, bookmark: Bookmark | undefined, isCause: boolean): Decoration[] {
  const { row, marks } = display
  const background = rowClass(row, isCause)
  const whole: editor.IModelDecorationOptions = {
    isWholeLine: true,
    className: background,
    marginClassName: background,
    firstLineDecorationClassName: gutterClass(row, isCause),
    lineNumberClassName: isCause ? 'log-number-cause' : undefined,
    glyphMarginClassName: bookmark && `log-bookmark ${bookmark.stale ? 'log-bookmark-stale' : ''}`,
    glyphMarginHoverMessage: bookmark?.note ? asCode(bookmark.note) : undefined,
  }
  return [
    { range: new Range(at, 1, at, 1), options: whole },
    ...marks.map(({ start, end, className }) => ({
      range: new Range(at, start + 1, at, end + 1),
      options: { inlineClassName: className, inlineClassNameAffectsLetterSpacing: className === 'log-phase-name' },
    })),
    ...injectionsOf(display, at),
  ]
}

export function decorate(displays: Display[], bookmarks: Bookmark[]): Decoration[] {
  const byLine = new Map(bookmarks.map((bookmark) => [bookmark.line, bookmark]))
  const chosenCause = bookmarks.find((bookmark) => bookmark.isCause)
  return displays.flatMap((display, index) => {
    const { line, role } = display.row
    return decorateRow(display, index + 1, byLine.get(line), chosenCause ? chosenCause.line === line : role === 'cause')
  })
}

/** Markdown that shows text as it is: an indented block has no closing fence to break out of. */
export const asCode = (text: string): { value: string } => ({ value: text.replace(/^/gm, '    ') })
