import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { ensureElectron } from './electron.js'
import { manifest } from './manifest.js'

const ARCHIVE = `electron-v${manifest.devDependencies.electron}-linux-${process.arch}.zip`
/** A zip of one executable, `electron`, which holds the word "runtime". */
const ZIP = Buffer.from(
  'UEsDBBQAAAAAAAAAIQB7DKbVBwAAAAcAAAAIAAAAZWxlY3Ryb25ydW50aW1lUEsBAhQDFAAAAAAAAAAhAHsMptUHAAAABwAAAAgAAAAAAAAAAAAAAO2BAAAAAGVsZWN0cm9uUEsFBgAAAAABAAEANgAAAC0AAAAAAA==',
  'base64',
)

/** Serves a release from this machine, and answers with the list of what is asked of it. */
async function mirror(checksum: string) {
  const asked: string[] = []
  const server = createServer(({ url = '' }, response) => {
    asked.push(url)
    response.end(url.endsWith(ARCHIVE) ? ZIP : `${checksum} *${ARCHIVE}\n`)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  vi.stubEnv('ELECTRON_MIRROR', `http://127.0.0.1:${(server.address() as AddressInfo).port}/`)
  return asked
}

describe.runIf(process.platform === 'linux')('fetching Electron', () => {
  let cache = ''
  beforeEach(() => {
    cache = mkdtempSync(join(tmpdir(), 'faultline-runtime-'))
    vi.stubEnv('XDG_CACHE_HOME', cache)
    // No micromamba, no proxy, and no Electron of the user's.
    for (const name of ['PATH', 'HTTPS_PROXY', 'https_proxy', 'FAULTLINE_ELECTRON']) vi.stubEnv(name, '')
    vi.spyOn(console, 'error').mockImplementation(() => {})
    return () => {
      vi.unstubAllEnvs()
      rmSync(cache, { recursive: true })
    }
  })

  test('a release is unpacked into the user’s cache, once', async () => {
    const asked = await mirror(createHash('sha256').update(ZIP).digest('hex'))
    const path = await ensureElectron()
    expect(path.startsWith(cache)).toBe(true)
    expect(readFileSync(path, 'utf8')).toBe('runtime')
    asked.length = 0
    expect(await ensureElectron()).toBe(path)
    expect(asked).toEqual([])
  })

  test('one that fails its checksum leaves nothing behind, and the message says what to do', async () => {
    await mirror('0'.repeat(64))
    await expect(ensureElectron()).rejects.toThrow(/ELECTRON_MIRROR.*micromamba.*FAULTLINE_ELECTRON/)
    expect(readdirSync(join(cache, 'faultline/electron'))).toEqual([])
  })
})
