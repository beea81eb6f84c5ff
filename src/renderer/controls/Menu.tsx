import './menu.css'
import { Fragment, type KeyboardEvent, useLayoutEffect, useRef } from 'react'
import { flushSync } from 'react-dom'

export interface MenuItem {
  label: string
  keys: string
  run(): void
}

interface MenuProps {
  label: string
  x: number
  y: number
  /** Shown with a separator between them. */
  groups: MenuItem[][]
  onClose: () => void
}

const MARGIN = 8

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const items = [...event.currentTarget.querySelectorAll('button')]
  const index = items.findIndex((item) => item === document.activeElement)
  const target = { ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: -1 }[event.key]
  if (target !== undefined) items.at(target % items.length)?.focus()
}

/** A context menu, open for as long as it is mounted. It is a modal dialog so that it holds the keyboard and gives it back. */
export function Menu({ label, x, y, groups, onClose }: MenuProps) {
  const ref = useRef<HTMLDialogElement>(null)

  useLayoutEffect(() => {
    const menu = ref.current!
    menu.showModal()
    menu.style.left = `${Math.min(x, innerWidth - menu.offsetWidth - MARGIN)}px`
    menu.style.top = `${Math.min(y, innerHeight - menu.offsetHeight - MARGIN)}px`
    return () => menu.close()
  }, [x, y])

  function choose(item: MenuItem): void {
    // The focus must be back first, since commands act on it.
    flushSync(onClose)
    item.run()
  }

  return (
    <dialog
      ref={ref}
      className="menu"
      aria-label={label}
      onCancel={onClose}
      onPointerDown={({ target, currentTarget }) => target === currentTarget && onClose()}
    >
      <div role="menu" aria-label={label} onKeyDown={moveFocus}>
        {groups
          .filter((items) => items.length > 0)
          .map((items, index) => (
            <Fragment key={index}>
              {index > 0 && <hr />}
              {items.map((item) => (
                <button
                  key={item.label}
                  className="choice"
                  role="menuitem"
                  onPointerMove={({ currentTarget }) => currentTarget.focus()}
                  onClick={() => choose(item)}
                >
                  <span className="grow">{item.label}</span> <kbd className="muted">{item.keys}</kbd>
                </button>
              ))}
            </Fragment>
          ))}
      </div>
    </dialog>
  )
}
