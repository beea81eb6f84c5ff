import { expect, test } from './support/test.ts'
import { EXAMPLE, EXAMPLE_CAUSE, fixture, linesMatching, numberedLines, partsOf } from './support/window.ts'

test('search counts exactly and steps into folds, with case and regular expressions', async ({ launch }) => {
  const { page } = await launch({ files: [EXAMPLE] })
  const ui = partsOf(page)
  await ui.expectLine(EXAMPLE_CAUSE)
  const matches = linesMatching(EXAMPLE, /looking for/i)

  await ui.press('Control+F')
  await page.keyboard.type('looking for')
  await expect(ui.tally).toHaveText(`${matches.length} lines`)
  await ui.press('Enter')
  await ui.expectLine(matches[0])
  await expect(ui.log).toContainText('Looking for C++ include sys/mman.h')
  await ui.press('Shift+Enter')
  await expect(ui.tally).toHaveText(`${matches.length} of ${matches.length}`)
  await ui.expectLine(matches.at(-1))

  await ui.button('Match case').click()
  await expect(ui.tally).toHaveText('No matches')
  await ui.searchBox.fill('Used \\d+ (registers')
  await ui.press('Alt+R')
  await expect(page.getByRole('search').getByRole('alert')).toContainText(/group/i)
  await page.keyboard.type(')')
  await expect(ui.tally).toHaveText(`${linesMatching(EXAMPLE, /Used \d+ registers/).length} lines`)
})

test('searches are remembered across restarts', async ({ launch }) => {
  const first = await launch({ files: [EXAMPLE] })
  await partsOf(first.page).searchBox.fill('nccl.h')
  await first.page.keyboard.press('Enter')
  await expect(partsOf(first.page).tally).toHaveText('1 of 2')
  await first.close()

  const ui = partsOf((await launch()).page)
  await ui.searchBox.press('ArrowUp')
  await expect(ui.searchBox).toHaveValue('nccl.h')
  await expect(ui.rowsOf('Search results')).toHaveCount(2)
})

test('the results reach each of two million matches', async ({ app, writeLog }) => {
  const ui = partsOf(app.page)
  const list = app.page.getByRole('listbox', { name: 'Search results' })
  const rows = ui.rowsOf('Search results')
  await app.drop(
    await writeLog(
      'many.log',
      numberedLines(2_000_000, (line) => `item ${line}.`),
    ),
  )
  await ui.expectIndexed()
  await ui.searchBox.fill('item')
  await expect(ui.tally).toHaveText('2,000,000 lines')

  await list.evaluate((element) => element.scrollTo(0, element.scrollHeight))
  await expect(rows.filter({ hasText: 'item 2000000.' })).toBeInViewport()
  // The wheel moves by true pixels, though the scrollbar stands for many more than it has.
  await list.hover()
  await app.page.mouse.wheel(0, -24 * 50)
  await expect(rows.filter({ hasText: 'item 1999950.' })).toBeInViewport()

  await rows.filter({ hasText: 'item 1999949.' }).click()
  await ui.expectLine(1_999_949)
  await ui.press('Home')
  await expect(rows.filter({ hasText: 'item 1.' })).toBeInViewport()
  await ui.expectLine(1)
})

test('a search across tabs leads into another tab', async ({ launch }) => {
  const other = fixture('nvcc-warnings-pass.log')
  const { page } = await launch({ files: [other, EXAMPLE] })
  const ui = partsOf(page)
  await ui.expectLine(EXAMPLE_CAUSE)
  await ui.press('Control+Shift+F')
  await page.keyboard.type('#177-D')
  const [inOther = [], inExample = []] = [other, EXAMPLE].map((log) => linesMatching(log, /#177-D/))
  await expect(page.getByRole('tab', { name: `Search results ${inOther.length + inExample.length}` })).toBeVisible()

  await ui.rowsOf('Search results').first().click()
  await expect(ui.activeTab).toHaveText('nvcc-warnings-pass.log')
  await ui.expectLine(inOther[0])
  await ui.press('ArrowDown')
  await expect(ui.activeTab).toHaveText('example.log')
  await ui.expectLine(inExample[0])
})

test('a search starts from the selection, and Escape leaves it in two steps', async ({ app, writeLog }) => {
  const ui = partsOf(app.page)
  await app.drop(await writeLog('words.log', 'kernel launched\nthe kernel ended\n'))
  await expect(ui.log).toContainText('kernel')
  await ui.log.getByText('kernel launched').dblclick({ position: { x: 10, y: 8 } })
  await ui.press('Control+F')
  await expect(ui.searchBox).toHaveValue('kernel')

  await ui.press('Escape')
  await expect(ui.searchBox).not.toBeFocused()
  await ui.press('F3')
  await expect(ui.tally).toHaveText('1 of 2')
  await ui.press('Escape')
  await expect(ui.searchBox).toHaveValue('')
})

test('Enter waits for a search that has not got as far as the next match', async ({ launch, writeLog }) => {
  const needles = [2, 999_999]
  const text = numberedLines(1_000_000, (line) => (needles.includes(line) ? 'a needle' : `straw ${line} in the stack`))
  const { page } = await launch({ files: [`${await writeLog('stack.log', text)}:10`] })
  const ui = partsOf(page)
  await ui.expectLine(10)
  await ui.press('Control+F')
  await page.keyboard.type('needle\n')
  await expect(ui.tally).toHaveText('2 of 2')
  await ui.expectLine(needles[1])
})
