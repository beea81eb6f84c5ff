import { Position as MonacoPosition, Selection } from 'monaco-editor/editor/editor.api'
import type { Position } from '../../shared/view.ts'
import { LINE_END, type Caret, type Page } from './page.ts'

const compare = (a: Position, b: Position): number => a.line - b.line || a.column - b.column

/** The cursor and the selection, in the log's coordinates, so that they outlive the rows that Monaco holds. */
export class Cursor {
  anchor: Caret = { line: 1, column: 0 }
  head: Caret = this.anchor

  moveTo(head: Caret, extend = false): void {
    this.head = head
    if (!extend) this.anchor = head
  }

  /** Takes over a selection that the user made. An anchor that they left alone may lie beyond the page. */
  adopt(selection: Selection, page: Page): void {
    const start = selection.getSelectionStart()
    const keepsAnchor = !selection.isEmpty() && MonacoPosition.equals(start, page.toModel(this.anchor))
    this.head = page.toCaret(selection.getPosition())
    if (!keepsAnchor) this.anchor = page.toCaret(start)
  }

  projectOn(page: Page): Selection {
    return Selection.fromPositions(page.toModel(this.anchor), page.toModel(this.head))
  }

  get isEmpty(): boolean {
    return compare(this.anchor, this.head) === 0
  }

  /** What copying takes: the selection, with any fold that it reaches into, or else the cursor's row. */
  copyRange(page: Page): [Position, Position] {
    const [start, end] = compare(this.anchor, this.head) <= 0 ? [this.anchor, this.head] : [this.head, this.anchor]
    if (this.isEmpty) {
      const { line } = start
      const row = page.holds(line) ? page.at(page.lineNumberOf({ line }))?.row : undefined
      return [
        { line: row?.line ?? line, column: 0 },
        { line: row?.endLine ?? line, column: LINE_END },
      ]
    }
    return [
      { line: start.line, column: start.endLine ? 0 : start.column },
      { line: end.endLine ?? end.line, column: end.column },
    ]
  }
}
