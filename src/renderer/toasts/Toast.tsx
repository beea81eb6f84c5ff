import './toasts.css'
import { IconButton } from '../controls/Button.tsx'
import { Icon } from '../controls/Icon.tsx'
import { dismissToast, useToast } from './toasts.ts'

const ICONS = {
  info: { name: 'info', className: 'muted' },
  error: { name: 'error', className: 'error' },
  busy: { name: 'loading', className: 'muted codicon-modifier-spin' },
}

/** A popover, because only the top layer shows above a modal dialog. */
const showOnTop = (element: HTMLElement | null) => element?.showPopover()

export function Toast() {
  const current = useToast((state) => state.current)
  if (!current) return null
  const isError = current.kind === 'error'
  return (
    <div key={current.text} ref={showOnTop} popover="manual" className="toast" role={isError ? 'alert' : 'status'}>
      <Icon {...ICONS[current.kind]} />
      <span className="selectable">{current.text}</span>
      {isError && <IconButton icon="close" label="Dismiss" onClick={dismissToast} />}
    </div>
  )
}
