import { KeyCode, KeyMod, type editor as monaco, type IDisposable } from 'monaco-editor/editor/editor.api'
import type { Controller } from './controller.ts'
import { isOpenable } from './display.ts'
import type { Links } from './links.ts'

type Entry = Pick<monaco.IActionDescriptor, 'label' | 'keybindings' | 'precondition'> & { run(): void }

const { CtrlCmd, Shift } = KeyMod

function groupsOf(controller: Controller, links: Links): Entry[][] {
  const windowEntries = controller.props().menuActions.map(({ label, needsSelection }, index) => ({
    label,
    precondition: needsSelection ? 'editorHasSelection' : undefined,
    run() {
      const target = { line: controller.screen.cursor.head.line, selectedText: controller.selectedText() }
      controller.props().menuActions[index]?.run(target)
    },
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
        run: () => links.open(links.atCursor),
      },
    ],
    windowEntries,
  ]
}

/** Fills Monaco's context menu. */
export function addMenu(controller: Controller, links: Links): IDisposable {
  const { editor } = controller.screen
  const onFold = editor.createContextKey<boolean>('onFold', false)
  const onLink = editor.createContextKey<boolean>('onLink', false)
  const updateConditions = (): void => {
    const row = editor.getPosition() && controller.screen.page.at(editor.getPosition()!.lineNumber)?.row
    onFold.set(Boolean(row && isOpenable(row)))
    onLink.set(Boolean(links.atCursor))
  }
  const disposables = [
    editor.onDidChangeCursorPosition(updateConditions),
    editor.onDidChangeModelDecorations(updateConditions),
    ...groupsOf(controller, links).flatMap((entries, group) =>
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
