import { finished } from 'node:stream/promises'
import { createGunzip, createInflateRaw, type Gunzip, type InflateRaw } from 'node:zlib'
import { inSlices, type Chunks } from '../chunks.ts'

/** Deflate expands a thousandfold at most, which bounds what one slice can turn into. */
const SLICE_BYTES = 16 * 1024
const OPTIONS = { chunkSize: 256 * 1024 }

export const gunzip = (chunks: Chunks): Chunks => inflate(chunks, createGunzip(OPTIONS))
export const inflateRaw = (chunks: Chunks): Chunks => inflate(chunks, createInflateRaw(OPTIONS))

/** Not a pipeline: a stream that fails drops what it has buffered, and in a cut log that is the end we came for. */
async function* inflate(chunks: Chunks, inflater: Gunzip | InflateRaw): Chunks {
  const output: Buffer[] = []
  inflater.on('data', (chunk: Buffer) => output.push(chunk))
  let settle = () => {}
  const failure = finished(inflater)
    .catch((error: unknown) => error)
    .finally(() => settle())
  try {
    for await (const slice of inSlices(chunks, SLICE_BYTES)) {
      if (inflater.destroyed || inflater.readableEnded) break
      await new Promise<void>((resolve) => inflater.write(slice, (settle = () => resolve())))
      yield* output.splice(0)
    }
    inflater.end()
    const error = await failure
    yield* output
    if (error) throw error
  } finally {
    inflater.destroy()
  }
}
