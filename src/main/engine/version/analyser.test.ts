import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, onTestFinished, test, vi } from 'vitest'
import { LOOKBACK } from '../../analysis/assemble/annotations.ts'
import { Store } from '../../store/store.ts'
import { LogText } from '../../text/log-text.ts'
import { Pool } from '../../workers/pool.ts'
import { warning } from '../testing/harness.ts'
import { startThread } from '../threads.ts'
import { Analyser } from './analyser.ts'
import { rulesOf } from './rules.ts'

const LINES = 40_000
const LINES_PER_BLOCK = 100
const NEVER = new AbortController().signal

const pool = new Pool((options) => startThread('pool-thread', options), { size: 1 })
afterAll(() => pool.dispose())

/** Of a log with a warning on each line. */
async function startAnalyser() {
  const folder = mkdtempSync(join(tmpdir(), 'faultline-analyser-'))
  const [path, line] = [join(folder, 'build.log'), warning('a')]
  writeFileSync(path, line.repeat(LINES))
  const text = new LogText(path, line.length * LINES_PER_BLOCK)
  const store = Store.create()
  const closing = new AbortController()
  onTestFinished(() => {
    closing.abort()
    store.close()
    text.close()
    rmSync(folder, { recursive: true })
  })
  await text.countTo(line.length * LINES, pool, NEVER, () => {})
  const analyser = new Analyser({ text, store, pool, rules: rulesOf([]), closed: closing.signal })
  return { analyser, text, store }
}

test.each([3, 8, 11])('a cancel after %i settled blocks leaves them stored, and tells the view', async (blocks) => {
  const { analyser, text } = await startAnalyser()
  const cancel = new AbortController()
  let told
  const advancing = analyser.advanceTo(text.bytes, cancel.signal, () => {
    told = { storedBlocks: analyser.storedBlocks, warnings: analyser.groups.totals.warnings }
    if (analyser.lines === LOOKBACK + blocks * LINES_PER_BLOCK) cancel.abort()
  })
  await expect(advancing).rejects.toThrow('aborted')
  await expect.poll(() => told).toEqual({ storedBlocks: blocks, warnings: blocks * LINES_PER_BLOCK })

  await analyser.advanceTo(text.bytes, NEVER, () => {})
  await analyser.finish()
  expect(analyser.groups.totals).toMatchObject({ warnings: LINES, warningGroups: 1 })
})

test('a full disk stops analysis soon, and the block that it refused does not count as stored', async () => {
  const { analyser, text, store } = await startAnalyser()
  vi.spyOn(store, 'putAnnotations').mockImplementation(() => {
    throw new Error('database or disk is full')
  })
  await expect(analyser.advanceTo(text.bytes, NEVER, () => {})).rejects.toThrow('disk is full')
  expect.soft(analyser.lines).toBeLessThan(LINES / 4)
  expect(analyser.storedBlocks).toBe(0)
})
