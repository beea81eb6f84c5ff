import type { Phase } from '../../shared/analysis.ts'
import type { Anchor, Position, Row, RowWindow } from '../../shared/view.ts'
import { displayOf, type Display, type Look } from './display.ts'

/** A column past the end of any line. */
export const LINE_END = Number.MAX_SAFE_INTEGER

/** A place in the log. On a fold it also knows the fold's last line, for copying. */
export interface Caret extends Position {
  endLine?: number
}

/** A place in Monaco's model, where both count from 1. */
export interface ModelPosition {
  lineNumber: number
  column: number
}

export const NO_ROWS: RowWindow = { rows: [], firstRow: 0, totalRows: 0, totalLines: 0, phases: [] }

/** The few screens of rows that Monaco holds. Its line numbers are the rows' indexes here, plus 1. */
export class Page {
  readonly window: RowWindow
  readonly look: Look
  readonly displays: Display[]

  constructor(window: RowWindow, look: Look) {
    this.window = window
    this.look = look
    this.displays = window.rows.map((row) => displayOf(row, look))
  }

  get text(): string {
    return this.displays.map((display) => display.text).join('\n')
  }

  get hasRowsAbove(): boolean {
    return this.window.firstRow > 0
  }

  get hasRowsBelow(): boolean {
    return this.window.firstRow + this.displays.length < this.window.totalRows
  }

  at(lineNumber: number): Display | undefined {
    return this.displays[lineNumber - 1]
  }

  holds(line: number): boolean {
    return this.window.rows.some((row) => row.line <= line && line <= row.endLine)
  }

  /** Of the anchor's row, or of the nearest. */
  lineNumberOf(anchor: Anchor): number {
    return indexOf(this.window, anchor) + 1
  }

  /** The open phases around a row. */
  phasesAround(row: Row): Phase[] {
    return this.window.phases.filter((phase) => phase.line <= row.line && row.endLine < phase.endLine)
  }

  toCaret({ lineNumber, column }: ModelPosition): Caret {
    const display = this.at(lineNumber)
    if (!display) return { line: 1, column: 0 }
    const { row, text, shortened } = display
    if (column === 1) return { line: row.line, column: 0 }
    if (row.type === 'fold') return { line: row.line, column: LINE_END, endLine: row.endLine }
    const isAtEnd = !shortened || (row.clipped && column > text.length)
    return { line: row.line, column: isAtEnd ? LINE_END : row.offset + shortened.toFull(column - 1) }
  }

  /** A caret beyond the page lands on its nearer end. */
  toModel({ line, column }: Position): ModelPosition {
    const lineNumber = this.lineNumberOf({ line })
    const display = this.at(lineNumber)
    if (!display || line < display.row.line) return { lineNumber, column: 1 }
    const { row, text, shortened } = display
    if (line > row.endLine) return { lineNumber, column: text.length + 1 }
    if (row.type === 'fold' || !shortened) return { lineNumber, column: column === LINE_END ? text.length + 1 : 1 }
    return { lineNumber, column: Math.min(shortened.toShort(Math.max(0, column - row.offset)), text.length) + 1 }
  }
}

function indexOf({ rows, firstRow }: RowWindow, anchor: Anchor): number {
  const index = 'row' in anchor ? anchor.row - firstRow : rows.findLastIndex((row) => row.line <= anchor.line)
  return Math.max(0, Math.min(index, rows.length - 1))
}

/** Keeps about this many characters on either side of the anchor: wrapped, a few long rows fill many screens. */
export function trimmed(window: RowWindow, anchor: Anchor, characters: number): RowWindow {
  const { rows } = window
  const middle = indexOf(window, anchor)
  const lastWithin = (step: number): number => {
    let index = middle
    for (let left = characters, row; left > 0 && (row = rows[index + step]); index += step) {
      left -= row.type === 'line' ? row.text.length : 0
    }
    return index
  }
  const first = lastWithin(-1)
  return { ...window, rows: rows.slice(first, lastWithin(1) + 1), firstRow: window.firstRow + first }
}
