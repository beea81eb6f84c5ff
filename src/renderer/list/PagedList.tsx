import './list.css'
import { type KeyboardEvent, type ReactNode, useCallback, useEffect, useEffectEvent, useId } from 'react'
import { attempt } from '../toasts/toasts.ts'
import { useAnswer } from '../use-answer.ts'
import { indexAfterKey, ROW_HEIGHT, topShowing } from './geometry.ts'
import type { LoadPage } from './pages.ts'
import { useScroller } from './use-scroller.ts'

/** Rows are asked for in steps of this many, with a step to spare on either side. */
const STEP = 100
const OVERSCAN = 12

/** Enter takes the keyboard to the log. A click or an arrow key leaves it in the list. */
export type PickedBy = 'click' | 'arrow' | 'enter'

interface PagedListProps<Item> {
  label: string
  count: number
  load: LoadPage<Item>
  /** The rows are loaded again when this changes. */
  version?: unknown
  selected?: number
  onPick: (item: Item, index: number, by: PickedBy) => void
  onKeyDown?: (event: KeyboardEvent) => void
  /** Shown while there are no rows. */
  empty?: ReactNode
  children: (item: Item, index: number) => ReactNode
}

function useItems<Item>(load: LoadPage<Item>, version: unknown, first: number, end: number) {
  const offset = Math.max(0, Math.floor(first / STEP) - 1) * STEP
  const limit = (Math.ceil((end - first) / STEP) + 3) * STEP
  const ask = useCallback(async () => ({ offset, page: await load(offset, limit) }), [load, offset, limit])
  const loaded = useAnswer(ask, version)
  return (index: number) => loaded?.page.items[index - loaded.offset]
}

/** A list of any length, which holds only the rows near those on screen. */
export function PagedList<Item>(props: PagedListProps<Item>) {
  const { label, count, load, version, selected = -1, onPick, onKeyDown, empty, children } = props
  const id = useId()
  const { ref, height, contentHeight, top, shift, scrollTo } = useScroller(count)
  const first = Math.max(0, Math.floor(top / ROW_HEIGHT) - OVERSCAN)
  const end = Math.min(count, Math.ceil((top + height) / ROW_HEIGHT) + OVERSCAN)
  const itemAt = useItems(load, version, first, end)

  const show = useEffectEvent((index: number) => scrollTo(topShowing(index, top, height)))
  const measured = height > 0
  useEffect(() => {
    if (measured && selected >= 0) show(selected)
  }, [measured, selected])

  async function pick(index: number, by: PickedBy): Promise<void> {
    const item = itemAt(index) ?? (await load(index, 1)).items[0]
    if (item) onPick(item, index, by)
  }

  function onKey(event: KeyboardEvent): void {
    const index = event.key === 'Enter' ? Math.max(selected, 0) : indexAfterKey(event.key, selected, count, height)
    if (index === undefined) return onKeyDown?.(event)
    event.preventDefault()
    attempt(pick(index, event.key === 'Enter' ? 'enter' : 'arrow'))
  }

  const rows = Array.from({ length: end - first }, (_, offset) => {
    const index = first + offset
    const item = itemAt(index)
    return (
      item && (
        <div
          key={index}
          id={`${id}${index}`}
          className="list-row"
          role="option"
          aria-selected={index === selected}
          aria-posinset={index + 1}
          aria-setsize={count}
          style={{ top: index * ROW_HEIGHT + shift, height: ROW_HEIGHT }}
          onClick={() => onPick(item, index, 'click')}
        >
          {children(item, index)}
        </div>
      )
    )
  })

  return (
    <div
      ref={ref}
      className="list"
      role={count > 0 ? 'listbox' : 'group'}
      aria-label={label}
      aria-activedescendant={rows[selected - first] ? `${id}${selected}` : undefined}
      tabIndex={0}
      onKeyDown={count > 0 ? onKey : undefined}
    >
      {count > 0 ? (
        <div className="list-rows" style={{ height: contentHeight }}>
          {rows}
        </div>
      ) : (
        <div className="list-empty">{empty}</div>
      )}
    </div>
  )
}
