/** Which bytes of a log are learned from. They depend on its size alone. */
import { LF } from '../../bytes/characters.ts'
import { statesAsReturns } from '../terminal.ts'

const HEAD_BYTES = 32 * 1024
/** The most is taken from the end, where a log that failed says why. */
const TAIL_BYTES = 128 * 1024
const PROBES = 8
const PROBE_BYTES = 4 * 1024

/** A log up to this size is learned from in full. */
export const SAMPLE_BYTES = HEAD_BYTES + PROBES * PROBE_BYTES + TAIL_BYTES

export type ReadBytes = (start: number, end: number) => Uint8Array

/** The whole lines in the log's head, its tail and some places between. */
export function sampleOf(size: number, read: ReadBytes): Buffer {
  if (size <= SAMPLE_BYTES) return Buffer.from(read(0, size))
  const stride = Math.floor((size - HEAD_BYTES - TAIL_BYTES) / PROBES)
  const probes = Array.from({ length: PROBES }, (_, at) => HEAD_BYTES + at * stride + ((stride - PROBE_BYTES) >> 1))
  const parts = [[0, HEAD_BYTES], ...probes.map((start) => [start, start + PROBE_BYTES]), [size - TAIL_BYTES, size]]
  return Buffer.concat(
    parts.map(([start = 0, end = 0]) => {
      const bytes = read(start, end)
      return bytes.subarray(start > 0 ? bytes.indexOf(LF) + 1 : 0, end < size ? bytes.lastIndexOf(LF) + 1 : undefined)
    }),
  )
}

/** Of a line that was redrawn, only the first state, which is the one that has the prefix. */
export function linesOfSample(sample: string): string[] {
  const lines = statesAsReturns(sample).split('\n')
  return lines.map((line) => (line.includes('\r') ? (line.split('\r').find(Boolean) ?? '') : line))
}

/** At most `count` of the items, evenly spaced. */
export function spread<Item>(items: Item[], count: number): Item[] {
  if (items.length <= count) return items
  return items.filter((_, at) => (at * count) % items.length < count)
}
