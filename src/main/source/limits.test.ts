import { execFile } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { statfs } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, test, vi } from 'vitest'
import { MAX_ENTRIES } from './limits.ts'
import { COMPRESSIONS, LOG, scratch, tarOf, tenMegabytes, zipOf } from './testing/files.ts'

vi.mock('node:fs/promises', async (original) => {
  const actual = await original()
  return { ...actual, statfs: vi.fn(actual.statfs) }
})

const OPEN_IN_A_PROCESS = `
  const { openSource } = await import(${JSON.stringify(new URL('./open-source.ts', import.meta.url))})
  const [path, cacheFolder] = process.argv.slice(1)
  const { message } = await openSource(path, { cacheFolder, maxBytes: 25e6 }).catch((error) => error)
  console.log(JSON.stringify({ message, megabytes: process.resourceUsage().maxRSS / 1000 }))`

test.each(COMPRESSIONS)('10 GB in a small %s is refused in little time and memory', async (format) => {
  const { write, cacheFolder } = scratch()
  const path = write(Buffer.concat(Array(1000).fill(tenMegabytes(format))))
  const flags = ['--max-old-space-size=64', '--experimental-strip-types', '--input-type=module']
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [...flags, '-e', OPEN_IN_A_PROCESS, path, cacheFolder],
    {
      timeout: 45_000,
    },
  )
  const { message, megabytes } = JSON.parse(stdout)
  expect(message).toBe(`${path} unpacks to more than 25 MB, the limit on a decoded log's size`)
  expect(megabytes).toBeLessThan(300)
  expect(readdirSync(join(cacheFolder, 'decoded'))).toEqual([])
})

test('an entry is refused by the size that it declares, or by its true size if that is larger', async () => {
  const { openBytes } = scratch()
  const declaring = (declaredBytes) => zipOf([['a.log', LOG]], { declaredBytes })
  await expect(openBytes(declaring(4e9), { maxBytes: 1e9 })).rejects.toThrow('unpacks to more than 1 GB')
  await expect(openBytes(declaring(10), { maxBytes: 1000 })).rejects.toThrow('unpacks to more than 1000 bytes')
})

test('unpacking stops before the disk is full', async () => {
  const { openBytes, cacheFolder } = scratch()
  statfs.mockResolvedValueOnce({ bavail: 100_000, bsize: 1000 })
  const file = Buffer.concat(Array(100).fill(tenMegabytes('gz')))
  await expect(openBytes(file)).rejects.toThrow(/^Not enough free disk to unpack .* has 100 MB left$/)
  expect(readdirSync(join(cacheFolder, 'decoded'))).toEqual([])
})

test.each([
  ['zip', zipOf],
  ['tar', tarOf],
])('a %s with too many entries is refused', async (_, archiveOf) => {
  const archive = await archiveOf(Array.from({ length: MAX_ENTRIES + 1 }, (_, index) => [`${index}.log`, '']))
  await expect(scratch().openBytes(archive, { entry: 'last.log' })).rejects.toThrow('has more than 50,000 entries')
})
