import { expect, type Page } from '@playwright/test'

export interface DrawnRow {
  line: number
  text: string
}

/** The log view, read from what Monaco has drawn. */
export function logViewOf(page: Page) {
  const view = page.locator('.log-view')

  /** From top to bottom, each with the number that stands beside it. */
  const rows = (): Promise<DrawnRow[]> =>
    view.evaluate((root) => {
      const topOf = (element: Element): number => element.getBoundingClientRect().top
      const numbers = new Map([...root.querySelectorAll('.line-numbers')].map((n) => [topOf(n), Number(n.textContent)]))
      return [...root.querySelectorAll('.view-line')]
        .sort((a, b) => topOf(a) - topOf(b))
        .map((row) => ({ line: numbers.get(topOf(row)) ?? 0, text: row.textContent.replaceAll('\u00a0', ' ') }))
    })
  const lines = async (): Promise<number[]> => (await rows()).map((row) => row.line)
  const numberOf = (line: number) => view.locator('.line-numbers', { hasText: new RegExp(`^${line}$`) })

  return {
    view,
    rows,
    lines,
    numberOf,
    row: (text: string | RegExp) => view.locator('.view-line', { hasText: text }),
    expectLines: (expected: number[]) => expect.poll(lines).toEqual(expected),
    expectInSight: (line: number) => expect.poll(lines, { timeout: 60_000 }).toContain(line),

    /** Clicks beside a line's number: left of it for a bookmark, right of it for a fold. */
    async clickGutter(line: number, side: 'bookmark' | 'fold'): Promise<void> {
      const box = (await numberOf(line).boundingBox())!
      await page.mouse.click(side === 'fold' ? box.x + box.width + 12 : box.x - 8, box.y + box.height / 2)
    },

    /** Clicks the ruler's only mark of one kind. */
    async clickRulerMark(kind: string): Promise<void> {
      const mark = view.locator(`.log-mark-${kind}`)
      await expect(mark).toHaveAttribute('d', /^M[^M]+$/)
      const box = (await mark.boundingBox())!
      await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2)
    },

    async wheel(pixels: number): Promise<void> {
      await view.hover()
      await page.mouse.wheel(0, pixels)
    },
  }
}
