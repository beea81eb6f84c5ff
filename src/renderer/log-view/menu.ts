import { KeyCode, KeyMod, type editor as monaco, type IDisposable } from 'monaco-editor/editor/editor.api'
import type { Controller } from './controller.ts'
import { isOpenable } from './display.ts'

type Entry = Pick<monaco.IActionDescriptor, 'label' | 'keybindings' | 'precondition'> & { run(): void }

const { CtrlCmd, Shift } = KeyMod

function groupsOf(controller: Controller): Entry[][] {
  const windowEntries = controller.props().menuActions.map((action) => ({
    label: action.label,
    precondition: action.needsSelection ? 'editorHasSelection' : undefined,
    run: () => action.run({ line: controller.screen.cursor.head.line, selectedText: controller.selectedText() }),
  }))
  return [
    [
      { label: 'Copy', keybindings: [CtrlCmd | KeyCode.KeyC], run: () => controller.copy(false) },
      {
        label: 'Copy with line numbers',
        keybindings: [CtrlCmd | Shift | KeyCode.KeyC],
        run: () => controller.copy(true),
      },
    ],
    [
      {
        label: 'Unfold',
        keybindings: [CtrlCmd | Shift | KeyCode.BracketRight],
        precondition: 'onFold',
        run: () => controller.unfold(),
      },
      {
        label: 'Fold',
        keybindings: [CtrlCmd | Shift | KeyCode.BracketLeft],
        precondition: '!onFold',
        run: () => controller.fold(),
      },
      {
        label: 'Open in editor',
        keybindings: [CtrlCmd | KeyCode.Enter],
        precondition: 'onLink',
        run: () => controller.openInEditor(),
      },
    ],
    windowEntries,
  ]
}

/** Fills Monaco's context menu. */
export function addMenu(controller: Controller): IDisposable {
  const { editor } = controller.screen
  const onFold = editor.createContextKey<boolean>('onFold', false)
  const onLink = editor.createContextKey<boolean>('onLink', false)
  const updateConditions = (): void => {
    const row = editor.getPosition() && controller.screen.page.at(editor.getPosition()!.lineNumber)?.row
    onFold.set(Boolean(row && isOpenable(row)))
    onLink.set(Boolean(controller.links.atCursor))
  }
  const disposables = [
    editor.onDidChangeCursorPosition(updateConditions),
    editor.onDidChangeModelDecorations(updateConditions),
    ...groupsOf(controller).flatMap((entries, group) =>
      entries.map((entry, order) =>
        editor.addAction({
          ...entry,
          id: `log.${group}.${order}`,
          contextMenuGroupId: `${group}`,
          contextMenuOrder: order,
        }),
      ),
    ),
  ]
  return { dispose: () => disposables.forEach((disposable) => disposable.dispose()) }
}
