import xz from 'xz-decompress'
import { asBuffer, type Chunks } from '../chunks.ts'

const FOOTER_MAGIC = Buffer.from('YZ')

/** The library stops at the end of the first member, so each member gets a decoder of its own. */
export async function* unxz(chunks: Chunks): Chunks {
  const pieces = endingAtFooters(chunks)
  try {
    for await (const piece of { [Symbol.asyncIterator]: () => ({ next: () => pieces.next() }) }) {
      const pastPadding = piece.findIndex((byte) => byte !== 0)
      if (pastPadding >= 0) yield* decodeMember(piece.subarray(pastPadding), pieces)
    }
  } finally {
    await pieces.return(undefined)
  }
}

/** No piece reaches past what could be a member's end, so a decoder never takes bytes of the next one. */
async function* endingAtFooters(chunks: Chunks): AsyncGenerator<Buffer> {
  for await (let chunk of chunks) {
    // The magic may lie across two chunks.
    for (let end = 1; chunk.length > 0; end = footerEnd(chunk)) {
      yield chunk.subarray(0, end)
      chunk = chunk.subarray(end)
    }
  }
}

function footerEnd(chunk: Buffer): number {
  const start = chunk.indexOf(FOOTER_MAGIC)
  return start < 0 ? chunk.length : start + FOOTER_MAGIC.length
}

async function* decodeMember(first: Buffer, rest: AsyncIterator<Buffer>): Chunks {
  const input = new ReadableStream<Uint8Array>(
    {
      start: (controller) => controller.enqueue(first),
      async pull(controller) {
        const next = await rest.next()
        if (next.done) controller.close()
        else controller.enqueue(next.value)
      },
    },
    { highWaterMark: 0 },
  )
  const reader = new xz.XzReadableStream(input).getReader()
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield asBuffer(next.value)
  } finally {
    // All decoders share one lock, which only this frees. It rejects where the decoder had already ended.
    await reader.cancel().catch(() => {})
  }
}
