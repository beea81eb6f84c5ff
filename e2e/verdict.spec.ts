import { readFileSync } from 'node:fs'
import { expect, test } from './support/test.ts'
import { EXAMPLE, EXAMPLE_CAUSE, fixture, linesMatching, partsOf } from './support/window.ts'

test('the card leads to the cause and its consequences, and back again', async ({ launch }) => {
  const app = await launch({ files: [EXAMPLE] })
  const ui = partsOf(app.page)
  await expect(ui.verdict).toContainText('in buildPhase')
  await expect(ui.verdict.getByRole('listitem').filter({ hasText: 'Suggestion' })).toContainText('KiB')

  const [consequence] = linesMatching(EXAMPLE, /^make\[2\]: \*\*\*/)
  await ui.button(`make[2], line ${consequence}`).click()
  await ui.expectLine(consequence)
  await ui.goToLine(5)
  await ui.press('Control+J')
  await ui.expectLine(EXAMPLE_CAUSE)

  await ui.press('Alt+ArrowLeft')
  await ui.expectLine(5)
  await ui.press('Alt+ArrowLeft')
  await ui.expectLine(consequence)
  await ui.press('Alt+ArrowRight')
  await ui.expectLine(5)

  await ui.button('Copy the verdict').click()
  await expect.poll(() => app.clipboard()).toContain(readFileSync(EXAMPLE, 'utf8').split('\n')[EXAMPLE_CAUSE - 1])
})

test('independent causes are stepped through, each with its own command', async ({ launch }) => {
  const log = fixture('ninja-two-failures.log')
  const [first, second] = linesMatching(log, /\.c:\d+:\d+:.*error/)
  const app = await launch({ files: [log] })
  const ui = partsOf(app.page)
  await expect(ui.verdict).toContainText('Cause 1 of 2')
  await ui.expectLine(first)
  await ui.button('Next cause').click()
  await ui.expectLine(second)

  await ui.button('Why this line?').click()
  const details = ui.verdict.getByRole('group', { name: 'Details' })
  await expect(details).toContainText('an error that its tool stops on')
  await ui.button('Copy the command').click()
  await expect.poll(() => app.clipboard()).toBe('gcc -Wall -fdiagnostics-color=always -c route.c -o route.o')
  await ui.button('One flag to a row').click()
  await expect.poll(() => details.innerText()).toMatch(/-c route\.c\n\s+-o route\.o/)

  await ui.press('F7')
  await expect(details).toContainText('clock.c')
  await ui.expectLine(first)
})

test('a template error leads to the user’s own frame', async ({ launch }) => {
  const app = await launch({ files: [fixture('gcc-template-error.log')] })
  const ui = partsOf(app.page)
  await app.resize(900, 600)
  await ui.button('Why this line?').click()
  await expect(ui.log.locator('.log-message').first()).toBeInViewport()
  const link = ui.verdict.locator('dt:text("Your code") + dd').getByRole('button')
  const line = Number(await link.innerText())
  expect(linesMatching(fixture('gcc-template-error.log'), /required from here/)).toContain(line)
  await link.click()
  await ui.expectLine(line)
})

test('a cut-off log says where it stops', async ({ launch }) => {
  const log = fixture('make-cut-off.log')
  const ui = partsOf((await launch({ files: [log] })).page)
  await expect(ui.verdict).toContainText('No failure found')
  await ui.button(/^Stops, line /).click()
  await ui.expectLine(linesMatching(log, /\S/).at(-1))
})

test('a log that stops after an error that its driver has not reported opens on that error', async ({
  launch,
  writeLog,
}) => {
  const set = Array.from({ length: 80 }, (_, at) => `fetching part ${at}`)
  const raised = ['Traceback (most recent call last):', '  File "check.py", line 3, in probe', 'KeyError: 3']
  const log = await writeLog('ci.log', ['##[group]Run ./check', ...set, ...raised, 'closing the pool', ''].join('\n'))
  const ui = partsOf((await launch({ files: [log] })).page)
  await expect(ui.verdict).toContainText('Stops after an error')
  await expect(ui.verdict.getByRole('heading')).toHaveText('KeyError: 3')
  await ui.expectLine(84)
  await ui.button('Stops, line 85').click()
  await ui.expectLine(85)
  await ui.button('Error, line 84').click()
  await ui.expectLine(84)
})

test('a fuller log that exists here is offered', async ({ app, writeLog }) => {
  const ui = partsOf(app.page)
  const fuller = await writeLog('meson-logs/meson-log.txt', 'all the details\n')
  const text = readFileSync(fixture('meson-missing-dependency.log'), 'utf8')
  await app.drop(await writeLog('build.log', text.replace(/\S+meson-log\.txt/, fuller)))
  await ui.button(`Open ${fuller}`).click()
  await expect(ui.activeTab).toHaveText('meson-log.txt')
})

test('a change to the user’s rules analyses the open log again, and a mistake is placed', async ({
  launch,
  writeLog,
}) => {
  const { page } = await launch({ files: [await writeLog('zgen.log', 'zgen starts\nzgen oops 17\nzgen gave up\n')] })
  const ui = partsOf(page)
  await expect(ui.verdict).toContainText('No failure found')

  await writeLog('home/data/rules.json', '{"version": 1,\n"rules": [{"kind": "cause", "pattern": "("}]}')
  await expect(page.locator('.notice')).toContainText('rules.json:2:')
  const rules = [
    { kind: 'cause', pattern: '^zgen oops (?<code>\\d+)', summary: 'zgen stopped with {code}' },
    { kind: 'consequence', pattern: '^zgen gave up' },
  ]
  await writeLog('home/data/rules.json', JSON.stringify({ version: 1, rules }))
  await expect(ui.verdict.getByRole('heading')).toHaveText('zgen stopped with 17')
  await ui.expectLine(2)
  await expect(page.locator('.notice')).toBeHidden()
})
