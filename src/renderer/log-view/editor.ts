import { editor } from 'monaco-editor/editor/editor.api'
import 'monaco-editor/features/contextmenu/register'
import 'monaco-editor/features/hover/register'
import 'monaco-editor/features/wordOperations/register'

export type Editor = editor.IStandaloneCodeEditor

export const lineHeightFor = (fontSize: number): number => Math.round(fontSize * 1.7)

/** Monaco as a painter of a few screens of rows. Scrolling far, finding and folding are ours. */
export function createEditor(container: HTMLElement): Editor {
  const fontFamily = getComputedStyle(container).getPropertyValue('--font-mono')
  void document.fonts.load(`1em ${fontFamily}`).then(() => editor.remeasureFonts())
  return editor.create(container, {
    ariaLabel: 'Log',
    fontFamily,
    readOnly: true,
    domReadOnly: true,
    tabFocusMode: true,
    automaticLayout: true,
    glyphMargin: true,
    lineDecorationsWidth: 26,
    selectOnLineNumbers: true,
    cursorSurroundingLines: 2,
    wrappingIndent: 'indent',
    renderLineHighlight: 'all',
    scrollBeyondLastLine: false,
    scrollbar: {
      vertical: 'hidden',
      verticalScrollbarSize: 0,
      horizontalScrollbarSize: 10,
      horizontalSliderSize: 6,
      handleMouseWheel: false,
      useShadows: false,
    },
    overviewRulerLanes: 0,
    overviewRulerBorder: false,
    minimap: { enabled: false },
    folding: false,
    guides: { indentation: false },
    bracketPairColorization: { enabled: false },
    renderWhitespace: 'none',
    unusualLineTerminators: 'off',
    multiCursorLimit: 1,
    fixedOverflowWidgets: true,
    tabSize: 8,
    detectIndentation: false,
  })
}
