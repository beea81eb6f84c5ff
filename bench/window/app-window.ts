import { readFile } from 'node:fs/promises'
import type { JSHandle, Page } from '@playwright/test'
import { App } from '../../e2e/support/app.ts'
import type { LogId } from '../../src/shared/log.ts'
import type { Log } from '../logs/log.ts'
import { INDEXED, OTHER_ROWS, type Sight, TEXT } from './sights.ts'
import { type Gesture, timeToPaint } from './stopwatch.ts'

const PATIENCE_MS = 15 * 60_000
/** A user takes at least this long to reach for a file. */
const PAUSE_AFTER_START_MS = 1000
const QUIET_FRAMES = 4

export interface Point {
  x: number
  y: number
}

/** Runs in the page. */
function collectOpenedIds(): LogId[] {
  const ids: LogId[] = []
  window.faultline.on('opened', ({ state }) => void ids.push(state.id))
  return ids
}

/** The real app, driven by real input events. */
export class AppWindow implements AsyncDisposable {
  readonly page: Page
  readonly #app: App
  readonly #openedIds: JSHandle<LogId[]>

  static async empty(home: string): Promise<AppWindow> {
    const app = await App.launch({ home })
    await app.page.waitForTimeout(PAUSE_AFTER_START_MS)
    return new AppWindow(app, await app.page.evaluateHandle(collectOpenedIds))
  }

  /** With the log indexed and at rest. */
  static async showing(log: Log, home: string): Promise<AppWindow> {
    const window = await AppWindow.empty(home)
    try {
      await window.drop(log, { text: TEXT })
      await window.waitFor(INDEXED)
      await window.settle()
      return window
    } catch (error) {
      await window[Symbol.asyncDispose]()
      throw error
    }
  }

  private constructor(app: App, openedIds: JSHandle<LogId[]>) {
    this.#app = app
    this.#openedIds = openedIds
    this.page = app.page
  }

  logId(): Promise<LogId> {
    return this.#openedIds.evaluate(([id]) => id!)
  }

  async drop<Name extends string>(log: Log, sights: Record<Name, Sight>): Promise<Record<Name, number>> {
    return timeToPaint(this.page, { event: 'drop', perform: await this.#app.dragOver(log.path) }, sights)
  }

  waitFor({ selector, pattern }: Sight, timeout = PATIENCE_MS): Promise<void> {
    return this.page.locator(selector, { hasText: pattern }).first().waitFor({ timeout })
  }

  /** Waits until the rows have stood still for a few frames. */
  settle(): Promise<void> {
    return this.page.evaluate(
      async ({ selector, quietFrames }) => {
        for (let quiet = 0, last; quiet < quietFrames;) {
          await new Promise(requestAnimationFrame)
          const text = document.querySelector(selector)?.textContent
          quiet = text === last ? quiet + 1 : 0
          last = text
        }
      },
      { selector: OTHER_ROWS.selector, quietFrames: QUIET_FRAMES },
    )
  }

  /** The milliseconds from a gesture to other rows on screen. */
  async timeRows(gesture: Gesture): Promise<number> {
    const { rows } = await timeToPaint(this.page, gesture, { rows: OTHER_ROWS })
    await this.settle()
    return rows
  }

  /** A point in an element, a fraction of the way down. */
  async pointIn(selector: string, fraction = 0.5): Promise<Point> {
    const box = await this.page.locator(selector).boundingBox()
    if (!box) throw new Error(`the window has no ${selector}`)
    return { x: box.x + box.width / 2, y: box.y + (box.height - 1) * fraction }
  }

  /** `event` is the one that the control acts on. */
  click({ x, y }: Point, event: Gesture['event']): Gesture {
    return { event, perform: () => this.page.mouse.click(x, y) }
  }

  async choosing(view: 'Show everything' | 'Focused view'): Promise<Gesture> {
    return this.click(await this.pointIn(`.status-bar button:has-text("${view}")`), 'pointerup')
  }

  async choose(view: 'Show everything' | 'Focused view'): Promise<void> {
    await (await this.choosing(view)).perform()
    await this.settle()
  }

  /** Waits for a line to come on screen, and answers with its text. */
  async textOf(line: number): Promise<string> {
    const number = this.page.locator('.log-editor .line-numbers', { hasText: new RegExp(`^${line}$`) })
    await number.waitFor()
    await this.settle()
    return number.evaluate((cell) => {
      const { top } = cell.getBoundingClientRect()
      const rows = [...document.querySelectorAll('.log-editor .view-line')]
      const row = rows.find((candidate) => Math.abs(candidate.getBoundingClientRect().top - top) < 2)
      return row?.textContent.replaceAll('\u00a0', ' ') ?? ''
    })
  }

  /** The sum of every process's own peak, which the app as a whole never exceeded. */
  async peakBytes(): Promise<number> {
    const ids = await this.#app.electron.evaluate(({ app }) => app.getAppMetrics().map(({ pid }) => pid))
    const statuses = await Promise.all(ids.map((id) => readFile(`/proc/${id}/status`, 'utf8')))
    return statuses.reduce((sum, status) => sum + Number(/^VmHWM:\s*(\d+)/m.exec(status)?.[1]) * 1024, 0)
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#app.close()
    if (this.#app.pageErrors[0]) throw this.#app.pageErrors[0]
  }
}
