import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { dataFolder } from '../home.ts'
import { openBookmarks } from './bookmarks.ts'
import { linesLog, numberedLines } from './testing/lines-log.ts'
import { useScratchHome } from './testing/scratch-home.ts'

useScratchHome()

const LINES = numberedLines(1000)
const open = (path = '/logs/build.log', lines = LINES, state = {}) => openBookmarks(linesLog(path, lines, state))

test('bookmarks come back in the order of their lines, with their notes', async () => {
  await open().set(700, 'look here', false)
  await open().set(3, '', false)
  await open().set(500, '', false)
  await open().remove(500)
  expect(await open().list()).toEqual([
    { line: 3, note: '', isCause: false, text: 'step 3', stale: false },
    { line: 700, note: 'look here', isCause: false, text: 'step 700', stale: false },
  ])
})

test('only the latest "this is the cause" stands', async () => {
  await open().set(1, 'first guess', true)
  expect(await open().set(2, '', true)).toMatchObject([{ note: 'first guess', isCause: false }, { isCause: true }])
})

test('a line that the log lacks cannot be marked', async () => {
  await expect(open().set(1001, '', false)).rejects.toThrow('The log has no line 1001')
})

test('they follow a log that was moved, even after it grew', async () => {
  await open('/logs/build.log', LINES.slice(0, 20)).set(10, 'kept', false)
  expect(await open('/elsewhere/old.log').list()).toMatchObject([{ line: 10, note: 'kept', stale: false }])
  expect(await open('/elsewhere/old.log').set(11, '', false)).toHaveLength(2)
})

test('they follow a log that was moved onto the path of an earlier one', async () => {
  await open('/logs/old.log', numberedLines(50, 'earlier')).set(2, 'earlier', false)
  await open().set(10, 'moved', false)
  expect(await open('/logs/old.log').list()).toMatchObject([
    { note: 'earlier', stale: true },
    { note: 'moved', stale: false },
  ])
})

test('one removed from a moved log stays removed', async () => {
  await open().set(10, '', false)
  await open('/elsewhere/old.log').remove(10)
  expect(await open('/elsewhere/old.log').list()).toEqual([])
  expect(await open('/elsewhere/older.log').list()).toEqual([])
})

test('another log does not inherit them, even with the same head', async () => {
  await open().set(900, '', false)
  expect(await open('/logs/other.log', numberedLines(1000, 'other')).list()).toEqual([])
  expect(await open('/logs/rerun.log', LINES.with(899, 'something else')).list()).toEqual([])
})

test('the entries of one archive are apart', async () => {
  await open('/logs/run.zip', LINES, { name: 'linux.txt' }).set(5, '', false)
  expect(await open('/logs/run.zip', numberedLines(9, 'other'), { name: 'macos.txt' }).list()).toEqual([])
})

test('after a rebuild they are stale but kept, and the old log still finds them', async () => {
  await open().set(5, 'changed', false)
  await open().set(900, 'gone', false)
  const rebuilt = open('/logs/build.log', numberedLines(10, 'again'))
  expect(await rebuilt.set(900, 'gone for good', false)).toMatchObject([
    { note: 'changed', text: 'step 5', stale: true },
    { note: 'gone for good', text: 'step 900', stale: true },
  ])
  await rebuilt.set(1, 'of the new log', false)
  expect(await open('/logs/build.old.log').list()).toMatchObject([
    { line: 5, stale: false },
    { line: 900, stale: false },
  ])
})

test('a cause that was marked in an earlier build is not the cause of the next', async () => {
  await open().set(5, 'the old fault', true)
  expect(await open('/logs/build.log', numberedLines(10, 'again')).list()).toMatchObject([
    { note: 'the old fault', isCause: false, stale: true },
  ])
  expect(await open('/logs/build.old.log').list()).toMatchObject([{ isCause: true }])
})

test('a line that has not been read yet is not called stale', async () => {
  await open().set(900, '', false)
  expect(await open('/logs/build.log', LINES.slice(0, 300), { stage: 'analysing' }).list()).toMatchObject([
    { stale: false },
  ])
})

test('marking a moved log while it is still being read loses none further down', async () => {
  await open().set(900, 'far down', false)
  await open('/elsewhere/old.log', LINES.slice(0, 300), { stage: 'analysing' }).set(1, '', false)
  expect(await open('/elsewhere/old.log').list()).toMatchObject([{ line: 1 }, { note: 'far down', stale: false }])
})

test('bookmarks stored in version 1 open whole', async () => {
  cpSync(join(import.meta.dirname, 'testing/version-1'), dataFolder(), { recursive: true })
  const expected = [{ line: 7, note: 'It starts here', isCause: true, text: 'step 7', stale: false }]
  expect(await open('/logs/build.log', numberedLines(7, 'other')).list()).toMatchObject([{ stale: true }])
  expect(await open().list()).toEqual(expected)
  expect(await open('/elsewhere/old.log').list()).toEqual(expected)
})
