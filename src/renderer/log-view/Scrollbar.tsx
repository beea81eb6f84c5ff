import { useRef, type PointerEvent, type ReactElement } from 'react'
import type { Extent } from './screen.ts'

interface ScrollbarProps {
  controls: string
  extent: Extent
  onScroll: (fraction: number) => void
}

/** Monaco's own scrollbar would span only the rows that it holds. */
export function Scrollbar({ controls, extent: { top, height, totalRows }, onScroll }: ScrollbarProps): ReactElement {
  const thumb = useRef<HTMLDivElement>(null)
  /** How far below its top the thumb is held. */
  const grip = useRef(0)
  const fraction = totalRows > height ? Math.min(1, top / (totalRows - height)) : 0

  function drag({ currentTarget, clientY, pointerId }: PointerEvent): void {
    if (!thumb.current || !currentTarget.hasPointerCapture(pointerId)) return
    const track = currentTarget.getBoundingClientRect()
    const travel = track.height - thumb.current.offsetHeight
    onScroll(Math.max(0, Math.min(1, (clientY - grip.current - track.top) / travel)))
  }

  function press(event: PointerEvent): void {
    if (!thumb.current || event.button !== 0) return
    event.preventDefault()
    event.currentTarget.setPointerCapture(event.pointerId)
    const held = thumb.current.getBoundingClientRect()
    const isOnThumb = event.target === thumb.current
    grip.current = isOnThumb ? event.clientY - held.top : held.height / 2
    if (!isOnThumb) drag(event)
  }

  return (
    <div
      className="log-scrollbar"
      role="scrollbar"
      aria-label="Position in the log"
      aria-controls={controls}
      aria-valuenow={Math.round(fraction * 100)}
      onPointerDown={press}
      onPointerMove={drag}
    >
      {totalRows > height + 0.5 && (
        <div
          ref={thumb}
          className="log-thumb"
          style={{
            height: `${(height / totalRows) * 100}%`,
            top: `${fraction * 100}%`,
            translate: `0 ${-fraction * 100}%`,
          }}
        />
      )}
    </div>
  )
}
