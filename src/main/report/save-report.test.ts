import { linkSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratch } from '../source/testing/files.ts'
import { saveReport } from './save-report.ts'

test('replaces a file whole, never writing into it', async () => {
  const { folder, write } = scratch()
  const [log, target] = [write('the log'), write('old report', 'report.md')]
  linkSync(target, join(folder, 'held-open'))
  await saveReport(target, 'new report', log)
  expect(readFileSync(target, 'utf8')).toBe('new report')
  expect(readFileSync(join(folder, 'held-open'), 'utf8')).toBe('old report')
  expect(readdirSync(folder)).toHaveLength(3)
})

test('refuses to overwrite the log by any name', async () => {
  const { folder, write } = scratch()
  const log = write('the log')
  symlinkSync(log, join(folder, 'soft'))
  linkSync(log, join(folder, 'hard'))
  symlinkSync(folder, join(folder, 'loop'))
  for (const name of ['build.log', 'soft', 'hard', 'loop/build.log']) {
    await expect(saveReport(join(folder, name), 'report', log)).rejects.toThrow('is the log itself')
  }
  expect(readFileSync(log, 'utf8')).toBe('the log')
})

test('refuses to overwrite the log of a folder, named or not, but replaces an earlier report beside it', async () => {
  const { folder, write } = scratch()
  const [log, earlier] = [write('the log'), write('old report', 'report.md')]
  await expect(saveReport(log, 'report', folder, 'build.log')).rejects.toThrow('is the log itself')
  await expect(saveReport(log, 'report', folder)).rejects.toThrow('is a file of the folder that was opened')
  await saveReport(earlier, 'new report', folder, 'build.log')
  expect([log, earlier].map((path) => readFileSync(path, 'utf8'))).toEqual(['the log', 'new report'])
})

test('says why a report cannot be saved', async () => {
  const { folder, write } = scratch()
  const target = join(folder, 'nowhere', 'report.md')
  await expect(saveReport(target, 'report', write('log'))).rejects.toThrow(`Cannot save ${target}: no such file`)
})
