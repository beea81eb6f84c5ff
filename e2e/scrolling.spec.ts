import { appendFile } from 'node:fs/promises'
import { logViewOf } from './support/log-view.ts'
import { expect, test as base } from './support/test.ts'
import { numberedLines, partsOf } from './support/window.ts'

const LINES = 300_000

/** Lines that differ only in their numbers would fold as repeats, so each has a word of its own. */
const wordOf = (line: number): string => String(line).replace(/\d/g, (digit) => 'ghjkmnpqrs'.charAt(Number(digit)))
const textOf = (line: number): string => `entry ${line} of the journal, signed ${wordOf(line)}.`

const test = base.extend({
  async app({ launch, writeLog }, use) {
    const app = await launch({ files: [await writeLog('journal.log', numberedLines(LINES, textOf))] })
    await partsOf(app.page).expectIndexed()
    await logViewOf(app.page).row(textOf(3)).click()
    await use(app)
  },
})

/** The screen is full of consecutive lines, each with its own text. Answers with the first. */
async function expectSeamless(log: ReturnType<typeof logViewOf>): Promise<number> {
  const rows = await log.rows()
  const first = rows[0]!.line
  expect(rows.length).toBeGreaterThan(10)
  expect(rows).toEqual(rows.map((_, index) => ({ line: first + index, text: textOf(first + index) })))
  return first
}

test('the wheel and the page keys slide the window many times with no seam', async ({ app: { page } }) => {
  const log = logViewOf(page)
  const rowHeight = (await log.numberOf(3).boundingBox())!.height
  let top = 1
  for (const rows of [...Array<number>(20).fill(45), 5000, ...Array<number>(10).fill(-70)]) {
    await log.wheel(rows * rowHeight)
    top += rows
    await expect.poll(() => log.lines().then(([first]) => first)).toBe(top)
    await expectSeamless(log)
  }

  await page.keyboard.press('Control+Home')
  await page.keyboard.press('ArrowDown')
  for (let press = 0; press < 40; press++) await page.keyboard.press('PageDown')
  await expect.poll(() => expectSeamless(log)).toBeGreaterThan(400)
  for (let press = 0; press < 39; press++) await page.keyboard.press('PageUp')
  await expect.poll(() => expectSeamless(log)).toBeLessThan(60)
})

test('the scrollbar, the ends and go-to-line reach the whole log', async ({ app: { page } }) => {
  const log = logViewOf(page)
  const track = (await page.getByRole('scrollbar').boundingBox())!
  await page.locator('.log-thumb').hover()
  await page.mouse.down()
  await page.mouse.move(track.x + 5, track.y + track.height / 2, { steps: 10 })
  await expect.poll(async () => Math.abs((await expectSeamless(log)) / LINES - 0.5)).toBeLessThan(0.01)
  await page.mouse.move(track.x + 5, track.y + track.height + 20, { steps: 3 })
  await page.mouse.up()
  await log.expectInSight(LINES)

  await page.keyboard.press('Control+Home')
  await log.expectInSight(1)
  await page.keyboard.press('Control+End')
  await log.expectInSight(LINES)
  await partsOf(page).goToLine(123_456)
  await log.expectInSight(123_456)
  await expectSeamless(log)
})

test('the keys still scroll the log after a click on a button', async ({ app: { page } }) => {
  const [log, ui] = [logViewOf(page), partsOf(page)]
  await ui.button('Show everything').click()
  await ui.press('Control+End')
  await log.expectInSight(LINES)
  await ui.button('Toggle the sidebar').click()
  await ui.press('ArrowUp')
  await ui.expectLine(LINES - 1)
})

test('a selection reaches beyond the loaded rows, and copies with line numbers too', async ({ app }) => {
  const { page } = app
  const log = logViewOf(page)
  await page.keyboard.press('Home')
  await log.wheel(2000 * (await log.numberOf(3).boundingBox())!.height)
  await log.row(textOf(2008)).click({ modifiers: ['Shift'], position: { x: 600, y: 8 } })
  await page.keyboard.press('Control+C')
  await expect.poll(() => app.clipboard()).toBe(numberedLines(2006, (index) => textOf(index + 2)).trimEnd())
  await page.keyboard.press('Control+Shift+C')
  await expect.poll(async () => (await app.clipboard()).split('\n')[0]).toBe(`   3  ${textOf(3)}`)

  await page.keyboard.press('Control+A')
  await partsOf(page).expectLine(1)
  await page.keyboard.press('Control+C')
  await expect.poll(async () => (await app.clipboard()) === numberedLines(LINES, textOf).trimEnd()).toBe(true)
})

test('following sticks to the end, and pauses on scrolling up', async ({ app: { page }, scratch }) => {
  const log = logViewOf(page)
  const append = (first: number) =>
    appendFile(
      `${scratch}/journal.log`,
      numberedLines(100, (n) => textOf(first + n)),
    )
  await page.keyboard.press('Alt+F5')
  await append(LINES)
  await log.expectInSight(LINES + 100)

  await log.wheel(-600)
  await expect.poll(log.lines).not.toContain(LINES + 100)
  const paused = await log.lines()
  await append(LINES + 100)
  await expect(partsOf(page).status).toContainText('of 300,200')
  expect(await log.lines()).toEqual(paused)

  await page.keyboard.press('Control+End')
  await log.expectInSight(LINES + 200)
  await append(LINES + 200)
  await log.expectInSight(LINES + 300)
})

base('numbers stay beside their rows when a wide row comes into sight at the end', async ({ app, writeLog }) => {
  const wide = (line: number) => textOf(line) + (line === 995 ? ' and so on'.repeat(60) : '')
  await app.drop(await writeLog('journal.log', numberedLines(1000, wide)))
  const log = logViewOf(app.page)
  await partsOf(app.page).expectIndexed()
  await log.row(textOf(3)).click()
  await app.page.keyboard.press('Control+End')
  await expect.poll(async () => (await log.rows()).at(-1)).toEqual({ line: 1000, text: textOf(1000) })
})
