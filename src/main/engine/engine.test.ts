import { readdirSync, readFileSync } from 'node:fs'
import { describe, expect, test, vi } from 'vitest'
import { analyse } from '../analysis/testing/analyse.ts'
import { Store } from '../store/store.ts'
import { LogText } from '../text/log-text.ts'
import { FAILURE, fixturePath, fixtureText, Harness, literal, progress, resultOf, warning } from './testing/harness.ts'

describe('at any block size', () => {
  const names = readdirSync(fixturePath('.')).filter((name, at) => name.endsWith('.log') && at % 6 === 0)
  // Longer than the assembler looks back, so that blocks settle while others are still being scanned.
  const long = `${names.map(fixtureText).join('')}${progress(3000)}${fixtureText('example.log')}`

  async function resultsAt(blockBytes) {
    await using harness = new Harness({ blockBytes })
    const results = []
    for (const path of [...names.map(fixturePath), harness.write('long.log', long)]) {
      results.push(await resultOf(await harness.open(path)))
    }
    return results
  }

  test('the result is the same, and that of analysis on the text in memory', async () => {
    const expected = await resultsAt(2 ** 20)
    expect(await resultsAt(1)).toEqual(expected)
    expect(await resultsAt(777)).toEqual(expected)

    const { verdict, phases, groups } = analyse(long)
    const byLine = (a, b) => a.line - b.line
    expect(expected.at(-1)).toMatchObject({ verdict, phases: { items: phases } })
    expect(expected.at(-1).groups.items.toSorted(byLine)).toMatchObject(groups)
  })

  test('the result and the matches are the same for any number of workers', async () => {
    async function answersOf(threads) {
      let started = 0
      const count = () => started++
      process.on('worker', count)
      await using harness = new Harness({ blockBytes: 777, threads })
      const handle = await harness.open(harness.write('long.log', long))
      process.off('worker', count)
      expect(started).toBe(threads)
      return { result: await resultOf(handle), matches: await handle.find(literal('error')) }
    }
    const expected = await answersOf(1)
    expect(expected.matches.length).toBeGreaterThan(10)
    expect(await answersOf(4)).toEqual(expected)
  })

  test('a command indexes a slice before it counts the next, saves only the whole, and answers as the window does', async () => {
    await using harness = new Harness({ blockBytes: 700 })
    const text = long.repeat(Math.ceil(2.2e6 / long.length))
    const answersOf = async (handle) => [await resultOf(handle), await handle.find(literal('error'))]
    const expected = await answersOf(await harness.open(harness.write('shown.log', text)))

    using count = vi.spyOn(LogText.prototype, 'countTo')
    using index = vi.spyOn(Store.prototype, 'appendShard')
    using save = vi.spyOn(Store.prototype, 'save')
    const path = harness.write('sliced.log', text)
    await harness.engine.withLog({ path }, 'index', async () => {})
    expect(index.mock.invocationCallOrder[0]).toBeLessThan(count.mock.invocationCallOrder[1])
    expect(await answersOf(await harness.open(path))).toEqual(expected)
    expect(save).toHaveBeenCalledOnce()
  })
})

test('lines can be read before there is any analysis', async () => {
  await using harness = new Harness({ blockBytes: 4096 })
  const { until } = await harness.start(harness.write('build.log', progress(5000) + FAILURE))
  await until({ stage: 'ready', lines: 5002, progress: 1, verdict: { causes: [{ line: 5001 }] } })
  const first = harness.states.find(({ lines }) => lines > 0)
  expect(first).toMatchObject({ stage: 'analysing', verdict: undefined })
  expect(first.lines).toBeLessThan(200)
  expect([...new Set(harness.states.map(({ stage }) => stage))]).toEqual(['analysing', 'indexing', 'ready'])
})

test('a search that waits for a log to come from the cache is answered', async () => {
  await using harness = new Harness()
  const path = harness.write('build.log', progress(50) + FAILURE)
  await (await harness.open(path)).close()
  const reopened = await harness.start(path)
  expect(await reopened.find(literal('undeclared'))).toEqual([51])
})

test('a cancelled log can be read and searched, and resumes to the same result', async () => {
  await using harness = new Harness({ blockBytes: 1024 })
  const text = (progress(20) + warning('a')).repeat(1000) + FAILURE
  const handle = await harness.start(harness.write('build.log', text))
  await expect.poll(async () => (await handle.log.state()).warnings, { interval: 1 }).toBeGreaterThan(0)
  await handle.log.cancel()
  expect(await handle.find(literal('undeclared'))).toEqual([21_001])
  await handle.until({ stage: 'cancelled', verdict: undefined })

  await handle.search.clear()
  await handle.log.resume()
  await handle.until({ stage: 'ready', warnings: 1000 })
  expect(await resultOf(handle)).toEqual(await resultOf(await harness.open(harness.write('twin.log', text))))
})

test('lists groups in rank, and steps through occurrences and problems with wrapping', async () => {
  await using harness = new Harness({ blockBytes: 100 })
  const text = [warning('rare'), warning('often'), progress(5), warning('often'), FAILURE, warning('often')].join('')
  const { log } = await harness.open(harness.write('build.log', text))
  const { items } = await log.groups(0, 10)
  expect(items[0]).toMatchObject({ severity: 'error', line: 9 })
  expect(items.slice(-2)).toMatchObject([
    { line: 2, count: 3 },
    { line: 1, count: 1 },
  ])
  const { key } = items.at(-2)
  expect(await log.occurrence(key, 2, 'next')).toEqual({ line: 8, ordinal: 2 })
  expect(await log.occurrence(key, 11, 'next')).toEqual({ line: 2, ordinal: 1 })
  expect(await log.occurrence(key, 2, 'previous')).toEqual({ line: 11, ordinal: 3 })
  expect(await log.occurrence(12345, 1, 'next')).toBeUndefined()
  expect([await log.problem(2, 'next'), await log.problem(11, 'next'), await log.problem(1, 'previous')]).toEqual([
    8, 1, 11,
  ])
})

test('a file that cannot be read fails by itself, and says why', async () => {
  await using harness = new Harness()
  const [missing, good] = [await harness.start('/no/such.log'), await harness.start(harness.write('a.log', FAILURE))]
  await missing.until({ stage: 'failed', error: 'Cannot read /no/such.log: no such file or directory' })
  await expect(missing.view.rows({ row: 0 }, 10)).rejects.toThrow('no such file')
  await good.until({ stage: 'ready', verdict: { outcome: 'failed' } })
})

test('saves the view as a plain log, but never over the log', async () => {
  await using harness = new Harness()
  const path = harness.write('build.log', `\x1b[1m${FAILURE}`)
  const { view } = await harness.open(path)
  await view.save(`${path}.view`)
  expect(readFileSync(`${path}.view`, 'utf8')).toBe(FAILURE)
  await expect(view.save(path)).rejects.toThrow('is the log itself')
})
