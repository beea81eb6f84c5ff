/** Typed arrays as blobs. The cache never leaves the machine, so its byte order will do. */

import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib'
import type { Annotations } from '../analysis/assemble/assembler.ts'

export type Occurrences = Annotations['occurrences']

/** All the occurrences of one error or warning, before anyone has put it in words. */
export interface GroupTally {
  key: number
  count: number
  /** The first occurrence. */
  line: number
  rule: number
}

const OCCURRENCE_BYTES = 8 + 4 + 2
export const TALLY_FIELDS = 4

export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer {
  return Buffer.from(buffer, byteOffset, byteLength)
}

/** At this quality Brotli is over twice as fast as zlib at its fastest, and nearly as small. */
export function compress(array: ArrayBufferView): Uint8Array {
  // A copy, because the result is a view of a larger buffer, all of which would be sent to another thread.
  return new Uint8Array(brotliCompressSync(bytesOf(array), { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } }))
}

/** Copies, since a wider view needs an aligned start. */
export function decompress(blob: Uint8Array): ArrayBuffer {
  return new Uint8Array(brotliDecompressSync(blob)).buffer
}

/** What most blocks lack is `null`. */
export interface PackedAnnotations {
  kinds: Uint8Array
  streams: Uint8Array | null
  occurrences: Uint8Array | null
}

export function packAnnotations({
  kinds,
  streams,
  occurrences: { keys, offsets, rules },
}: Annotations): PackedAnnotations {
  return {
    kinds: compress(kinds),
    streams: bytesOf(streams).equals(Buffer.alloc(streams.byteLength)) ? null : compress(streams),
    occurrences: keys.length > 0 ? compress(Buffer.concat([keys, offsets, rules].map(bytesOf))) : null,
  }
}

export function unpackOccurrences(blob: Uint8Array | undefined): Occurrences {
  const buffer = blob ? decompress(blob) : new ArrayBuffer(0)
  const count = buffer.byteLength / OCCURRENCE_BYTES
  return {
    keys: new Float64Array(buffer, 0, count),
    offsets: new Uint32Array(buffer, 8 * count, count),
    rules: new Uint16Array(buffer, (8 + 4) * count, count),
  }
}

export function putTally(fields: Float64Array, index: number, { key, count, line, rule }: GroupTally): void {
  const at = index * TALLY_FIELDS
  fields[at] = key
  fields[at + 1] = count
  fields[at + 2] = line
  fields[at + 3] = rule
}

export function tallyIn(fields: Float64Array, index: number): GroupTally {
  const at = index * TALLY_FIELDS
  return { key: fields[at] ?? 0, count: fields[at + 1] ?? 0, line: fields[at + 2] ?? 0, rule: fields[at + 3] ?? 0 }
}

export function packTallies(tallies: readonly GroupTally[]): Float64Array<ArrayBuffer> {
  const fields = new Float64Array(tallies.length * TALLY_FIELDS)
  tallies.forEach((tally, index) => putTally(fields, index, tally))
  return fields
}

export function* unpackTallies(buffer: ArrayBuffer): Generator<GroupTally, void> {
  const fields = new Float64Array(buffer)
  for (let index = 0; index < fields.length / TALLY_FIELDS; index++) yield tallyIn(fields, index)
}
