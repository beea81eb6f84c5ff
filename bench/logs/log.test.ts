import { writeFileSync } from 'node:fs'
import { expect, vi } from 'vitest'
import { writtenOnce } from './log.ts'
import { test } from './testing/scratch.ts'

test('a whole log is reused, and one whose writing broke off is not', async ({ folder, path }) => {
  const write = vi.fn((target) => {
    writeFileSync(target, 'line\n')
    if (write.mock.calls.length === 1) throw new Error('disk full')
    return { bytes: 5, lines: 1 }
  })
  await expect(writtenOnce(folder, 'build', write)).rejects.toThrow('disk full')
  await writtenOnce(folder, 'build', write)
  expect(await writtenOnce(folder, 'build', write)).toEqual({ path, bytes: 5, lines: 1 })
  expect(write).toHaveBeenCalledTimes(2)
})
