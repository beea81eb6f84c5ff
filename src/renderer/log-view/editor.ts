import { editor } from 'monaco-editor/editor/editor.api'
import 'monaco-editor/features/hover/register'
import 'monaco-editor/features/wordOperations/register'

export type Editor = editor.IStandaloneCodeEditor

export const lineHeightFor = (fontSize: number): number => Math.round(fontSize * 1.7)

interface Typesetting {
  fontSize: number
  wordWrap: boolean
}

export function optionsFor({ fontSize, wordWrap }: Typesetting): editor.IEditorOptions {
  return { fontSize, lineHeight: lineHeightFor(fontSize), wordWrap: wordWrap ? 'on' : 'off' }
}

/** Only this spelling reaches the model, which would parse each page for brackets and paint unmatched ones red. */
const NO_BRACKET_COLOURS = { 'bracketPairColorization.enabled': false }

const fontFamily = (): string => getComputedStyle(document.body).getPropertyValue('--font-mono')

/** Monaco measures a font once, so it must be told when the real one has replaced the fallback. */
export async function loadFont(): Promise<void> {
  const font = `1em ${fontFamily()}`
  if (document.fonts.check(font)) return
  await document.fonts.load(font)
  editor.remeasureFonts()
}

/** Monaco as a painter of a few screens of rows. Scrolling far, finding and folding are ours. */
export function createEditor(container: HTMLElement, typesetting: Typesetting): Editor {
  void loadFont()
  return editor.create(container, {
    ...optionsFor(typesetting),
    ariaLabel: 'Log',
    fontFamily: fontFamily(),
    readOnly: true,
    domReadOnly: true,
    tabFocusMode: true,
    automaticLayout: true,
    glyphMargin: true,
    lineDecorationsWidth: 26,
    selectOnLineNumbers: true,
    cursorStyle: 'line-thin',
    cursorSurroundingLines: 2,
    wrappingIndent: 'indent',
    renderLineHighlight: 'all',
    scrollBeyondLastLine: false,
    scrollbar: {
      vertical: 'hidden',
      // Wrapped rows stop short of our own scrollbar, which lies over this strip.
      verticalScrollbarSize: 12,
      horizontalScrollbarSize: 10,
      horizontalSliderSize: 6,
      handleMouseWheel: false,
      useShadows: false,
      // Its coming and going would change the height in mid-frame, and set the numbers off from their rows.
      ignoreHorizontalScrollbarInContentHeight: true,
    },
    padding: { bottom: 10 },
    overviewRulerLanes: 0,
    overviewRulerBorder: false,
    minimap: { enabled: false },
    folding: false,
    guides: { indentation: false },
    ...NO_BRACKET_COLOURS,
    renderFinalNewline: 'on',
    renderWhitespace: 'none',
    unusualLineTerminators: 'off',
    multiCursorLimit: 1,
    fixedOverflowWidgets: true,
    tabSize: 8,
    detectIndentation: false,
  })
}
