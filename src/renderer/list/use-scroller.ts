import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react'
import { clamp } from '../clamp.ts'
import { geometryOf } from './geometry.ts'

/**
 * Scrolls a list of any length. Where the rows are taller than the browser allows, the scrollbar stands for the
 * whole list in proportion, while the wheel and the keys still move by true pixels, so that no row is skipped.
 */
export function useScroller(count: number) {
  const ref = useRef<HTMLDivElement>(null)
  const [height, setHeight] = useState(0)
  const [wantedTop, scrollTo] = useState(0)
  const { contentHeight, maxTop, scale } = geometryOf(count, height)
  const top = clamp(wantedTop, 0, maxTop)
  const scrollTop = Math.round(top / scale)

  const strayed = (element: HTMLElement) => Math.abs(element.scrollTop - scrollTop) >= 1

  useLayoutEffect(() => {
    if (ref.current && strayed(ref.current)) ref.current.scrollTop = scrollTop
  })

  const onScroll = useEffectEvent((element: HTMLElement) => {
    if (strayed(element)) scrollTo(element.scrollTop * scale)
  })

  const onWheel = useEffectEvent((event: WheelEvent) => {
    if (scale === 1) return
    event.preventDefault()
    scrollTo((before) => clamp(before, 0, maxTop) + event.deltaY)
  })

  useEffect(() => {
    const element = ref.current
    if (!element) return undefined
    const mounted = new AbortController()
    element.addEventListener('scroll', () => onScroll(element), { signal: mounted.signal })
    element.addEventListener('wheel', (event) => onWheel(event), { signal: mounted.signal, passive: false })
    const observer = new ResizeObserver(() => setHeight(element.clientHeight))
    observer.observe(element)
    return () => {
      mounted.abort()
      observer.disconnect()
    }
  }, [])

  return { ref, height, contentHeight, top, shift: scale === 1 ? 0 : scrollTop - top, scrollTo }
}
