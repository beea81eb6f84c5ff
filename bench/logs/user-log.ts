import { createReadStream, createWriteStream } from 'node:fs'
import { stat } from 'node:fs/promises'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { pipeline } from 'node:stream/promises'
import { openSource } from '../../src/main/source/open-source.ts'
import { run } from '../programs.ts'
import { type Facts, type Needle, type SearchableLog, writtenOnce } from './log.ts'

const SAMPLE_BYTES = 2 ** 20

/** The bytes of a file, over and over, up to the first line break at or past a size. */
export async function* repeated(path: string, bytes: number): AsyncGenerator<Uint8Array, void> {
  for (let left = bytes; ;) {
    let endsInLineBreak = false
    for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
      const end = chunk.indexOf('\n', Math.max(0, left - 1))
      yield end < 0 ? chunk : chunk.subarray(0, end + 1)
      if (end >= 0) return
      left -= chunk.length
      endsInLineBreak = chunk.at(-1) === 0x0a
    }
    if (endsInLineBreak) continue
    yield Buffer.from('\n')
    if (--left <= 0) return
  }
}

/** The longest word that stands only once in a sample from the middle of the log. */
async function rareWordIn(path: string, bytes: number): Promise<string> {
  const start = Math.max(0, Math.floor((bytes - SAMPLE_BYTES) / 2))
  const sample = await text(createReadStream(path, { start, end: start + SAMPLE_BYTES }))
  // A word after an escape would begin with the escape's own last characters.
  const words = Map.groupBy(sample.match(/(?<=[\s/])\w{3,24}/g) ?? [], (word) => word.toLowerCase())
  const [rarest] = [...words].sort(([a, as], [b, bs]) => as.length - bs.length || b.length - a.length)
  if (!rarest) throw new Error(`${path} has no word to search for`)
  return rarest[0]
}

async function factsOf(path: string): Promise<Facts & Needle> {
  const { size: bytes } = await stat(path)
  const needle = await rareWordIn(path, bytes)
  const { output: lines } = await run('rg', ['--no-config', '-a', '-c', '', path])
  const { output: first } = await run('rg', ['--no-config', '-a', '-n', '-i', '-o', '-m1', '-F', needle, path])
  return { bytes, lines: Number(lines), needle, needleLine: parseInt(first) }
}

/** Unpacked, so that the peers read the same text. With a size, it is repeated or cut to that. */
export async function userLog(folder: string, file: string, megabytes?: number): Promise<SearchableLog> {
  const { path, identity } = await openSource(file, { cacheFolder: join(folder, 'unpacked') })
  if (megabytes === undefined) return { path, ...(await factsOf(path)) }
  return writtenOnce(folder, `${identity}-${megabytes}mb`, async (copy) => {
    await pipeline(repeated(path, Math.round(megabytes * 1e6)), createWriteStream(copy))
    return factsOf(copy)
  })
}
