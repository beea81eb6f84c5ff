import bitIterator, { type Bits } from 'unbzip2-stream/lib/bit_iterator.js'
import bzip2 from 'unbzip2-stream/lib/bzip2.js'
import type { Chunks } from '../chunks.ts'

const MAX_BLOCK_BYTES = 900_000
/** The decoder cannot wait for input, so a whole block must be at hand, even one that didn't compress. */
const READ_AHEAD_BYTES = 1_000_000
const OUTPUT_BYTES = 1024 * 1024

/** A block at a time: the library's own stream unpacks a megabyte of input at once, which can be terabytes. */
export async function* bunzip2(chunks: Chunks): Chunks {
  const decoder = new BlockDecoder()
  for await (const chunk of chunks) {
    if (chunk.length > 0) decoder.add(chunk)
    while (decoder.unreadBytes >= READ_AHEAD_BYTES) yield* decoder.nextBlock()
  }
  while (decoder.unreadBytes > 0 || decoder.isInsideMember) yield* decoder.nextBlock()
}

class BlockDecoder {
  readonly #input: Buffer[] = []
  readonly #work = new Int32Array(MAX_BLOCK_BYTES)
  #addedBytes = 0
  #bits?: Bits
  #crc: number | null = null

  get unreadBytes(): number {
    return this.#addedBytes - (this.#bits?.bytesRead ?? 0)
  }

  get isInsideMember(): boolean {
    return this.#crc !== null
  }

  add(chunk: Buffer): void {
    this.#input.push(chunk)
    this.#addedBytes += chunk.length
  }

  nextBlock(): Buffer[] {
    const bits = (this.#bits ??= bitIterator(() => this.#input.shift()))
    if (!this.isInsideMember) bzip2.header(bits)
    const full: Buffer[] = []
    let output = Buffer.allocUnsafe(OUTPUT_BYTES)
    let length = 0
    const emit = (byte: number) => {
      output[length++] = byte
      if (length < OUTPUT_BYTES) return
      full.push(output)
      output = Buffer.allocUnsafe(OUTPUT_BYTES)
      length = 0
    }
    this.#crc = bzip2.decompress(bits, emit, this.#work, MAX_BLOCK_BYTES, this.#crc ?? 0)
    return length > 0 ? [...full, output.subarray(0, length)] : full
  }
}
