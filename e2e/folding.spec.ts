import { FAILED_BUILD } from './support/logs.ts'
import { logViewOf } from './support/log-view.ts'
import { expect, test } from './support/test.ts'
import { numberedLines, partsOf } from './support/window.ts'

const HASH = '0123456789abcdfghijklmnpqrsvwxyz'
const COMMAND = `g++ ${numberedLines(12, (n) => `-I/opt/solver/part${n}`).replaceAll('\n', ' ')}-c grid.cpp -o grid.o`

/** Written here in the formats of Nix, CMake and ld. */
const BUILD = [
  'Running phase: unpackPhase',
  `unpacking source archive /nix/store/${HASH}-solver`,
  'source root is solver',
  'Running phase: buildPhase',
  numberedLines(100, (n) => `[${String(n).padStart(3)}%] Building CXX object part${n}.cpp.o`).trimEnd(),
  'about to link',
  ...FAILED_BUILD.text.split('\n').slice(2),
].join('\n')
const FOCUSED = [1, 4, 5, 105, 106, 107, 108, 109]

test('folds open and close by mouse and by key, and the cause survives them', async ({ launch, writeLog }) => {
  const { page } = await launch({ files: [await writeLog('build.log', BUILD)] })
  const log = logViewOf(page)
  await log.expectLines(FOCUSED)
  await expect(log.row('Building CXX objects')).toContainText('100 lines')

  await log.row('unpackPhase').getByText('3 lines').click()
  await log.expectLines([1, 2, 3, ...FOCUSED.slice(1)])
  await page.keyboard.press('Enter')
  await log.expectLines(FOCUSED)

  await log.clickGutter(5, 'fold')
  await log.expectInSight(8)
  await page.keyboard.press('ArrowDown')
  await page.keyboard.press('Control+Shift+BracketLeft')
  await log.expectLines(FOCUSED)

  await log.clickGutter(4, 'fold')
  await log.expectLines([1, 4, 106, 107, 108, 109])
  await page.keyboard.press('Control+Shift+BracketRight')
  await log.expectLines(FOCUSED)
})

test('"Show everything" pins the phase, and the ruler leads back to the cause', async ({ launch, writeLog }) => {
  const { page } = await launch({ files: [await writeLog('build.log', BUILD)] })
  const [log, window] = [logViewOf(page), partsOf(page)]
  await window.expectLine(107)
  await window.button('Show everything').click()
  await log.expectInSight(104)
  await page.getByRole('navigation', { name: 'Current phase' }).getByText('buildPhase').click()
  await window.expectLine(4)
  await expect(log.row('Running phase: buildPhase')).toBeVisible()

  const mark = (await page.locator('.log-mark-cause').boundingBox())!
  await page.mouse.click(mark.x + mark.width / 2, mark.y + mark.height / 2)
  await window.expectLine(107)
  await window.button('Focused view').click()
  await log.expectLines(FOCUSED)
})

test('a bookmark set in the gutter survives its fold', async ({ launch, writeLog }) => {
  const { page } = await launch({ files: [await writeLog('build.log', BUILD)] })
  const log = logViewOf(page)
  await partsOf(page).expectLine(107)
  await partsOf(page).goToLine(50)
  await log.clickGutter(50, 'bookmark')
  await expect(page.locator('.log-bookmark')).toBeVisible()
  await page.keyboard.press('Control+Shift+BracketLeft')
  await expect.poll(log.lines).toEqual(expect.arrayContaining([5, 50, 51, 105]))
})

test('shortened commands and hashes copy in full; symbols, colours and links are read', async ({
  launch,
  writeLog,
}) => {
  await writeLog('grid.cpp', 'int main() {}\n')
  const lines = [
    COMMAND,
    `using /nix/store/${HASH}-zlib`,
    '\x1b[32mgreen\x1b[0m _Z10relax_gridi',
    'see grid.cpp:1 or gone.cpp:1',
  ]
  const app = await launch({ files: [await writeLog('build.log', `${lines.join('\n')}\n`)] })
  const log = logViewOf(app.page)
  await expect(log.row('g++')).toHaveText('g++ … 12 flags … -c grid.cpp -o grid.o')
  await expect(log.row('using')).toHaveText('using /nix/store/…-zlib')
  await expect(log.view.locator('.log-ansi-2')).toHaveText('green')
  await expect(log.view.locator('.log-link')).toHaveText('grid.cpp:1')

  await log.row('green').getByText('relax').hover()
  await expect(log.view.locator('.monaco-hover').getByText('relax_grid(int)')).toBeVisible()

  await log.numberOf(1).click()
  await app.page.keyboard.press('Shift+End')
  await log.row('using').click({ button: 'right', position: { x: 20, y: 8 } })
  await expect(async () => {
    await app.page.getByRole('menuitem', { name: /^Copy\s*Ctrl/ }).click({ timeout: 1000 })
    await expect(app.page.getByRole('menu')).toBeHidden({ timeout: 1000 })
  }).toPass()
  await expect.poll(() => app.clipboard()).toBe(lines.slice(0, 2).join('\n'))
})

test('a match in the middle of an oversized line comes into sight, wrapped or not', async ({ launch, writeLog }) => {
  const half = 'filler '.repeat(300_000)
  const { page } = await launch({ files: [await writeLog('wide.log', `first\n${half}needle ${half}\nlast\n`)] })
  const window = partsOf(page)
  await window.expectIndexed()
  await window.searchBox.fill('needle')
  await window.searchBox.press('Enter')
  await expect(page.locator('.log-match')).toBeInViewport()
  await page.keyboard.press('Alt+Z')
  await window.searchBox.press('Enter')
  await expect.poll(async () => (await logViewOf(page).rows()).length).toBeGreaterThan(5)
  await expect(page.locator('.log-match')).toBeInViewport()
})
