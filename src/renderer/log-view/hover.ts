import { languages, Range, type IDisposable } from 'monaco-editor/editor/editor.api'
import type { Span } from '../../shared/search.ts'
import { api } from '../api.ts'
import type { Controller } from './controller.ts'
import { asCode } from './decorations.ts'
import type { Display } from './display.ts'
import { spansOf } from './shortening.ts'

/** C++ and Rust symbols, with the extra underscore of macOS or without. */
const MANGLED = /\b_?_[ZR][\w$.]*\w/g

async function explain({ logId }: Controller, display: Display, column: number): Promise<[Span, string] | undefined> {
  const { row, text, shortened } = display
  const isUnderPointer = ({ start, end }: Span): boolean => start <= column && column <= end
  for (const { start, end } of shortened?.elisions ?? []) {
    const label = { start: shortened!.toShort(start), end: shortened!.toShort(end) }
    if (row.type === 'line' && isUnderPointer(label)) return [label, row.text.slice(start, end)]
  }
  const symbol = spansOf(text, MANGLED).find(isUnderPointer)
  const demangled = symbol && (await api.view.demangle(logId, text.slice(symbol.start, symbol.end)))
  return symbol && demangled ? [symbol, demangled] : undefined
}

/** Shows what a mangled symbol means, and what an ellipsis stands for. */
export function provideHovers(controller: Controller): IDisposable {
  return languages.registerHoverProvider('*', {
    async provideHover(model, { lineNumber, column }) {
      const { editor, page } = controller.screen
      const display = model === editor.getModel() ? page.at(lineNumber) : undefined
      const [span, text] = (display && (await explain(controller, display, column - 1))) ?? []
      if (!span || !text) return undefined
      return { range: new Range(lineNumber, span.start + 1, lineNumber, span.end + 1), contents: [asCode(text)] }
    },
  })
}
