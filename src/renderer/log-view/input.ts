/** The keys, the wheel and the clicks that must know of more than the rows that Monaco holds. */
import { editor as monaco } from 'monaco-editor/editor/editor.api'
import type { Controller } from './controller.ts'
import { EARLIER_CLASS, LATER_CLASS } from './decorations.ts'
import { isOpenable } from './display.ts'

const CURSOR_COMMANDS: Record<string, string> = {
  ArrowUp: 'cursorUp',
  ArrowDown: 'cursorDown',
  ArrowLeft: 'cursorLeft',
  ArrowRight: 'cursorRight',
  PageUp: 'cursorPageUp',
  PageDown: 'cursorPageDown',
  Home: 'cursorHome',
  End: 'cursorEnd',
}

/** Alt speeds the wheel up by this much. */
const FAST_WHEEL = 5

type Action = (() => void) | undefined

function plainKeyAction(controller: Controller, { key, shiftKey }: KeyboardEvent): Action {
  const command = CURSOR_COMMANDS[key]
  if (command) return () => controller.moveCursor(shiftKey ? `${command}Select` : command)
  if (key === 'Enter' || key === ' ') return () => controller.toggleFold(controller.screen.cursor.head.line)
  return undefined
}

function controlKeyAction(controller: Controller, { key, shiftKey }: KeyboardEvent): Action {
  const actions: Record<string, Action> = {
    home: () => controller.goToEdge('start', shiftKey),
    end: () => controller.goToEdge('end', shiftKey),
    arrowup: () => controller.scrollBy(-controller.screen.lineHeight),
    arrowdown: () => controller.scrollBy(controller.screen.lineHeight),
    a: () => controller.selectAll(),
    c: () => controller.copy(false),
  }
  return actions[key.toLowerCase()]
}

function intercept(event: Event, action: Action): void {
  if (!action) return
  event.preventDefault()
  event.stopPropagation()
  action()
}

function onKeyDown(controller: Controller, event: KeyboardEvent): void {
  if (event.altKey || !controller.screen.editor.hasTextFocus()) return
  intercept(event, (event.ctrlKey || event.metaKey ? controlKeyAction : plainKeyAction)(controller, event))
}

function onWheel(controller: Controller, event: WheelEvent): void {
  if (event.ctrlKey || (event.target instanceof Element && event.target.closest('.monaco-hover, .shadow-root-host')))
    return
  const { editor } = controller.screen
  const speed = event.altKey ? FAST_WHEEL : 1
  const [x, y] = event.shiftKey ? [event.deltaX || event.deltaY, 0] : [event.deltaX, event.deltaY]
  // A touchpad drifts sideways while it scrolls down.
  if (Math.abs(x) > Math.abs(y)) editor.setScrollLeft(editor.getScrollLeft() + x * speed)
  else controller.scrollBy(y * speed)
}

function onClick(controller: Controller, { target, event }: monaco.IEditorMouseEvent): void {
  const { MouseTargetType } = monaco
  const { page, cursor } = controller.screen
  const row = target.position && page.at(target.position.lineNumber)?.row
  if (!row || !event.leftButton || event.shiftKey) return
  const isOn = (className: string): boolean => target.element?.classList.contains(className) ?? false
  const isOnText = target.type === MouseTargetType.CONTENT_TEXT && cursor.isEmpty

  if (target.type === MouseTargetType.GUTTER_GLYPH_MARGIN) controller.props().onToggleBookmark(row.line)
  else if (target.type === MouseTargetType.GUTTER_LINE_DECORATIONS) controller.toggleFold(row.line)
  else if (row.type === 'fold' && isOnText) controller.unfold(row.line)
  else if (row.type === 'fold') return
  else if (isOn(LATER_CLASS)) controller.reveal(row.line, { column: row.offset + row.text.length })
  else if (isOn(EARLIER_CLASS)) controller.reveal(row.line, { column: Math.max(1, row.offset - row.text.length / 2) })
  else if (isOn('log-phase-name') && isOnText && !isOpenable(row)) controller.toggleFold(row.line)
}

/** The menu acts at the cursor, so a click outside the selection moves the cursor first. */
function onContextMenu(controller: Controller, { target, event }: monaco.IEditorMouseEvent): void {
  const { screen, links } = controller
  const { editor } = screen
  event.preventDefault()
  editor.focus()
  if (target.position && !editor.getSelection()?.containsPosition(target.position)) {
    editor.setPosition(target.position, 'mouse')
  }
  controller.props().onMenu({
    x: event.posx,
    y: event.posy,
    onFold: screen.atCursor !== undefined && isOpenable(screen.atCursor.row),
    onLink: links.atCursor !== undefined,
    onSelection: controller.hasSelection() && controller.selectedText() !== '',
  })
}

export function listenToInput(controller: Controller, area: HTMLElement, signal: AbortSignal): void {
  const { editor } = controller.screen
  area.addEventListener('keydown', (event) => onKeyDown(controller, event), { capture: true, signal })
  area.addEventListener('wheel', (event) => onWheel(controller, event), { passive: true, signal })
  // The native menu's Copy comes as this event, and Monaco would answer it with the rows as they are drawn.
  const onCopy = (event: Event): void =>
    intercept(event, editor.hasTextFocus() ? () => controller.copy(false) : undefined)
  area.addEventListener('copy', onCopy, { capture: true, signal })

  editor.onContextMenu((event) => onContextMenu(controller, event))

  let pressedAt: { x: number; y: number } | undefined
  editor.onMouseDown(({ event }) => (pressedAt = { x: event.posx, y: event.posy }))
  editor.onMouseUp((up) => {
    const isClick = pressedAt && Math.hypot(up.event.posx - pressedAt.x, up.event.posy - pressedAt.y) < 4
    pressedAt = undefined
    if (isClick) onClick(controller, up)
  })
}
