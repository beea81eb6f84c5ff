import { Decompress } from 'fzstd'
import { asBuffer, inSlices, type Chunks } from '../chunks.ts'

/** Four bytes can stand for 128 KB, and the decoder unpacks all that it is given at once. */
const SLICE_BYTES = 512

/** Node's own decoder drops a second frame, and ends a cut file with no error. */
export async function* unzstd(chunks: Chunks): Chunks {
  const output: Buffer[] = []
  const decoder = new Decompress((bytes) => output.push(asBuffer(bytes)))
  try {
    for await (const slice of inSlices(chunks, SLICE_BYTES)) {
      decoder.push(slice)
      yield* output.splice(0)
    }
    decoder.push(new Uint8Array(), true)
  } finally {
    // The slice that fails may have completed a block first.
    yield* output
  }
}
