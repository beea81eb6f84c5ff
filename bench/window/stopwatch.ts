/** Times are taken in the page, from the input event's own stamp, so that Playwright's round trips are not counted. */

import type { Page } from '@playwright/test'
import type { Sight } from './sights.ts'

const PATIENCE_MS = 60_000

export interface Gesture {
  /** The event that starts the clock. */
  event: 'drop' | 'pointerdown' | 'pointerup'
  perform(): Promise<unknown>
}

/** Runs in the page. The promise is wrapped, or Playwright would wait for it before the gesture is made. */
function arm({ event, sights, patienceMs }: { event: string; sights: [string, Sight][]; patienceMs: number }) {
  const textOf = ({ selector }: Sight): string => document.querySelector(selector)?.textContent ?? ''
  const before = new Map(sights.map(([, sight]) => [sight, textOf(sight)]))
  const isSeen = (sight: Sight): boolean => sight.pattern?.test(textOf(sight)) ?? textOf(sight) !== before.get(sight)
  // A task that is posted from an animation frame runs once that frame is painted.
  const painted = (): Promise<unknown> => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))

  async function watch(start: number): Promise<Record<string, number>> {
    const times: Record<string, number> = {}
    for (let awaited = sights; awaited.length > 0; awaited = awaited.filter(([name]) => !(name in times))) {
      await painted()
      const elapsed = performance.now() - start
      if (elapsed > patienceMs) throw new Error(`the window never showed: ${awaited.map(([name]) => name).join(', ')}`)
      for (const [name, sight] of awaited) if (isSeen(sight)) times[name] = elapsed
    }
    return times
  }

  const started = new Promise<number>((resolve, reject) => {
    addEventListener(event, ({ timeStamp }) => resolve(timeStamp), { capture: true, once: true })
    setTimeout(() => reject(new Error(`the window got no ${event}`)), patienceMs)
  })
  return { times: started.then(watch) }
}

/** The milliseconds from a gesture to the first painted frame with each sight. */
export async function timeToPaint<Name extends string>(
  page: Page,
  gesture: Gesture,
  sights: Record<Name, Sight>,
): Promise<Record<Name, number>> {
  const order = { event: gesture.event, sights: Object.entries<Sight>(sights), patienceMs: PATIENCE_MS }
  await using stopwatch = await page.evaluateHandle(arm, order)
  await gesture.perform()
  return (await stopwatch.evaluate(({ times }) => times)) as Record<Name, number>
}
