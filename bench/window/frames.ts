import type { Page } from '@playwright/test'

export interface Frame {
  /** Since the frame before. */
  ms: number
  /** Rows of the screen that had no row of the log in them. */
  blankRows: number
  topLine: number
  isIndexed: boolean
}

/** Runs in the page. */
function record() {
  const frames: Frame[] = []
  let isRecording = true

  function inspect(ms: number): Frame {
    const screen = document.querySelector('.log-editor')!.getBoundingClientRect()
    const rows = [...document.querySelectorAll('.log-editor .view-line')].map((row) => row.getBoundingClientRect())
    const overlap = ({ top, bottom }: DOMRect): number => Math.min(bottom, screen.bottom) - Math.max(top, screen.top)
    const covered = rows.reduce((pixels, row) => pixels + Math.max(0, overlap(row)), 0)
    const lines = [...document.querySelectorAll('.log-editor .line-numbers')].map((cell) => Number(cell.textContent))
    return {
      ms,
      blankRows: Math.max(0, Math.floor((screen.height - covered) / (rows[0]?.height ?? 1))),
      topLine: Math.min(...lines),
      isIndexed: document.querySelector('.status-bar')!.textContent.includes('Indexed'),
    }
  }

  function onFrame(previous: number, now: number): void {
    if (!isRecording) return
    setTimeout(() => frames.push(inspect(now - previous)))
    requestAnimationFrame((next) => onFrame(now, next))
  }

  requestAnimationFrame((first) => requestAnimationFrame((second) => onFrame(first, second)))
  return { frames, stop: () => void (isRecording = false) }
}

/** The frames that the page paints while something is done to it. */
export async function framesDuring(page: Page, action: () => Promise<void>): Promise<Frame[]> {
  await using recorder = await page.evaluateHandle(record)
  await action()
  return await recorder.evaluate(({ frames, stop }) => (stop(), frames))
}
