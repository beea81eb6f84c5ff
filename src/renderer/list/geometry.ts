import { clamp } from '../clamp.ts'

export const ROW_HEIGHT = 24

/** Chromium lays out nothing taller than about 33 million device pixels, which zoom and dense screens divide. */
const MAX_CONTENT_HEIGHT = 4_000_000

export interface Geometry {
  /** The height given to the browser, which is less than that of the rows in a very long list. */
  contentHeight: number
  /** The furthest that the rows can scroll. */
  maxTop: number
  /** Pixels of rows for each pixel that the browser scrolls. */
  scale: number
}

export function geometryOf(count: number, viewportHeight: number): Geometry {
  const rowsHeight = count * ROW_HEIGHT
  const contentHeight = Math.min(rowsHeight, MAX_CONTENT_HEIGHT)
  const maxTop = Math.max(0, rowsHeight - viewportHeight)
  return { contentHeight, maxTop, scale: rowsHeight > contentHeight ? maxTop / (contentHeight - viewportHeight) : 1 }
}

/** The scroll position nearest to `top` at which a row shows whole. */
export function topShowing(index: number, top: number, viewportHeight: number): number {
  return Math.min(index * ROW_HEIGHT, Math.max(top, (index + 1) * ROW_HEIGHT - viewportHeight))
}

/** The row that a key moves the selection to, if it is a key that does. */
export function indexAfterKey(key: string, index: number, count: number, viewportHeight: number): number | undefined {
  const page = Math.max(1, Math.floor(viewportHeight / ROW_HEIGHT) - 1)
  const moves: Record<string, number> = {
    ArrowDown: index + 1,
    ArrowUp: index - 1,
    PageDown: index + page,
    PageUp: index - page,
    Home: 0,
    End: count - 1,
  }
  const target = moves[key]
  return target === undefined || count === 0 ? undefined : clamp(target, 0, count - 1)
}
