import { readdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { compressedLog, LOG, scratch, tarOf, zipOf } from '../testing/files.ts'

const PICTURE = Buffer.alloc(500, 1)
const ARCHIVES = [
  ['zip', zipOf],
  ['streamed zip', (files) => zipOf(files, { streamed: true })],
  ['tar', tarOf],
  ['tar.gz', async (files) => gzipSync(await tarOf(files))],
]

describe.each(ARCHIVES)('a %s', (_, archiveOf) => {
  test('with one log opens as that log', async () => {
    const archive = await archiveOf([
      ['logo.png', PICTURE],
      ['logs/3_Сборка CUDA.txt', `\ufeff${LOG}`],
    ])
    expect(await scratch().openBytes(archive)).toMatchObject({ name: '3_Сборка CUDA.txt', text: LOG, notices: [] })
  })

  test('with several logs opens the one that is named', async () => {
    const { write, open } = scratch()
    const files = [
      ['a.log', 'first\n'],
      ['b.drv.bz2', compressedLog('bz2')],
      ['a.log', 'second\n'],
    ]
    const path = write(await archiveOf(files))
    await expect(open(path)).rejects.toThrow(
      'is an archive of several logs, so choose one: a.log, b.drv.bz2, a.log (2)',
    )
    expect((await open(path, { entry: 'a.log' })).text).toBe('first\n')
    expect((await open(path, { entry: 'b.drv.bz2' })).text).toBe(LOG)
    expect((await open(path, { entry: 'a.log (2)' })).text).toBe('second\n')
    await expect(open(path, { entry: 'c.log' })).rejects.toThrow('has no entry named c.log')
  })

  test('with no log says so', async () => {
    await expect(scratch().openBytes(await archiveOf([['logo.png', PICTURE]]))).rejects.toThrow('has no log in it')
  })

  test('that is cut shows what could be read', async () => {
    const { write, open } = scratch()
    const archive = await archiveOf([
      ['whole.log', 'all here\n'],
      ['cut.log', LOG.repeat(3)],
    ])
    const path = write(archive.subarray(0, Math.floor(archive.length * 0.75)))
    expect(await open(path, { entry: 'whole.log' })).toMatchObject({ text: 'all here\n', noticeIds: ['cut'] })
    const { text, noticeIds } = await open(path, { entry: 'cut.log' })
    expect(noticeIds).toEqual(['cut'])
    expect(text.length).toBeGreaterThan(LOG.length)
    expect(LOG.repeat(3).startsWith(text)).toBe(true)
  })

  test('never chooses where anything is written', async () => {
    const { folder, write, open } = scratch()
    const names = ['../escaped.log', '../../escaped.log', join(folder, 'escaped.log')]
    const path = write(await archiveOf(names.map((name) => [name, LOG])))
    for (const entry of names) expect((await open(path, { entry })).text).toBe(LOG)
    const others = readdirSync(folder, { recursive: true }).filter((file) => !/decoded.[0-9a-f]{32}\.\w+$/.test(file))
    expect(new Set(others)).toEqual(new Set(['build.log', 'cache', join('cache', 'decoded')]))
  })
})

test('a cut tar gives every byte that it has', async () => {
  const tar = await tarOf([['a.log', LOG]])
  expect((await scratch().openBytes(tar.subarray(0, 512 + 70_001))).text).toBe(LOG.slice(0, 70_001))
})

test('an encrypted zip says so', async () => {
  await expect(scratch().openBytes(zipOf([['a.log', LOG]], { flags: 1 }))).rejects.toThrow('is encrypted')
})

describe('a folder', () => {
  test('opens its one log where it lies, past binaries, loops and version control', async () => {
    const { folder, write, open } = scratch()
    const path = write(LOG, 'run/logs/build.log')
    write(PICTURE, 'run/logo.png')
    write('ref: refs/heads/main\n', 'run/.git/HEAD')
    symlinkSync(join(folder, 'run'), join(folder, 'run/loop'))
    expect(await open(join(folder, 'run'))).toMatchObject({ path, isCopy: false })
  })

  test('opens only its own entries', async () => {
    const { folder, write, open } = scratch()
    write(gzipSync(LOG), 'run/a.log.gz')
    write(LOG, 'run/b.log')
    write(LOG, 'outside.log')
    const run = join(folder, 'run')
    await expect(open(run)).rejects.toThrow('is a folder of several logs')
    expect((await open(run, { entry: 'a.log.gz' })).text).toBe(LOG)
    await expect(open(run, { entry: '../outside.log' })).rejects.toThrow('has no entry named')
  })

  test('with no log says so', async () => {
    const { folder, open } = scratch()
    await expect(open(folder)).rejects.toThrow('is a folder with no log in it')
  })
})
