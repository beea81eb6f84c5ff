import { once } from 'node:events'
import { rm } from 'node:fs/promises'
import { setTimeout } from 'node:timers/promises'
import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { faultline } from './support/cli.ts'
import { FAILED_BUILD } from './support/logs.ts'
import { expect, test } from './support/test.ts'
import { numberedLines, partsOf } from './support/window.ts'

const STEPS = 100_000
const LOG = numberedLines(STEPS, (line) => `[ 50%] Building C object entry-${line}.c.o`) + FAILED_BUILD.text

test('a window that is killed while it indexes and saves comes back with every bookmark', async ({
  launch,
  writeLog,
}) => {
  test.setTimeout(600_000)
  let confirmed = 0
  for (const [round, delayMs] of fc.sample(fc.noBias(fc.nat(400)), { seed: 6, numRuns: 5 }).entries()) {
    // A log that has grown keeps its bookmarks, but needs a new index.
    const { page, electron } = await launch({ files: [await writeLog('build.log', LOG + '\n'.repeat(round))] })
    await expect(partsOf(page).log).toContainText('Building')
    const mark = async () => {
      await page.evaluate((line) => window.faultline.bookmarks.set(1, line, `note ${line}`, false), confirmed + 1)
      confirmed++
    }
    await mark()
    const marking = (async () => {
      for (;;) await mark()
    })().catch(() => {})
    await setTimeout(delayMs)
    const gone = once(electron.process(), 'exit')
    electron.process().kill('SIGKILL')
    await Promise.all([gone, marking])
  }

  const { page } = await launch({ files: [await writeLog('build.log', LOG)] })
  await expect(partsOf(page).verdict).toContainText(FAILED_BUILD.cause)
  const bookmarks = await page.evaluate(() => window.faultline.bookmarks.list(1))
  expect(
    bookmarks
      .slice(0, confirmed)
      .map(({ note }) => `${note}\n`)
      .join(''),
  ).toBe(numberedLines(confirmed, (line) => `note ${line}`))
})

test('a runaway search is stopped and named, and the window works meanwhile', async ({ launch, writeLog }) => {
  const { page } = await launch({ files: [await writeLog('build.log', `${'a'.repeat(60)}!\n${LOG}`)] })
  const ui = partsOf(page)
  await ui.expectIndexed()
  await ui.press('Control+F')
  await ui.press('Alt+R')
  await ui.searchBox.fill('^(a+)+$')
  await ui.goToLine(5001)
  await expect(ui.log).toContainText('entry-5000.')
  await expect(page.getByText('/^(a+)+$/ was stopped').filter({ visible: true })).toBeVisible()
  await ui.searchBox.fill('entry-777\\d\\.')
  await expect(ui.tally).toContainText('10')
})

test('a log that is deleted while open says so, and can still be read and reported', async ({ launch, writeLog }) => {
  const log = await writeLog('build.log', LOG)
  const app = await launch({ files: [log] })
  const { page } = app
  await partsOf(page).expectIndexed()
  await rm(log)
  await expect(page.locator('.notice')).toContainText('deleted')
  await partsOf(page).goToLine(5000)
  await expect(partsOf(page).log).toContainText('entry-5000.')
  await app.chooseMenuItem('exportReport')
  await expect(partsOf(page).dialog).toContainText(FAILED_BUILD.cause)
})

test('a command that clears the cache under the window does not harm it', async ({ launch, writeLog, home }) => {
  const log = await writeLog('build.log.gz', gzipSync(LOG))
  const [app, indexed] = await Promise.all([launch({ files: [log] }), faultline(home, ['index', log])])
  expect(indexed).toMatchObject({ code: 0, stderr: '' })
  const ui = partsOf(app.page)
  await ui.expectIndexed()
  expect((await faultline(home, ['cache', 'clear'])).code).toBe(0)

  await ui.press('Control+F')
  await ui.searchBox.fill('entry-5000.')
  await ui.press('Enter')
  await ui.expectLine(5000)
  await app.chooseMenuItem('exportReport')
  await expect(ui.dialog).toContainText(FAILED_BUILD.cause)
})
