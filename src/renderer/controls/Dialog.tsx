import './dialog.css'
import { type ReactNode, useId, useLayoutEffect, useRef } from 'react'
import { IconButton } from './Button.tsx'

interface DialogProps {
  title: string
  onClose: () => void
  children: ReactNode
  footer?: ReactNode
  className?: string
}

/** Modal for as long as it is mounted. Focus starts on the element marked `data-autofocus`, if there is one. */
export function Dialog({ title, onClose, children, footer, className = '' }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null)
  const titleId = useId()

  useLayoutEffect(() => {
    const dialog = ref.current
    dialog?.showModal()
    dialog?.querySelector<HTMLElement>('[data-autofocus]')?.focus()
    // Closing before removal is what hands the focus back.
    return () => dialog?.close()
  }, [])

  return (
    <dialog ref={ref} className={`dialog ${className}`} aria-labelledby={titleId} closedby="any" onCancel={onClose}>
      <div className="dialog-header">
        <h2 id={titleId} className="ellipsis">
          {title}
        </h2>
        <IconButton icon="close" label="Close" onClick={onClose} />
      </div>
      <div className="dialog-body">{children}</div>
      {footer && <div className="dialog-footer">{footer}</div>}
    </dialog>
  )
}
