import type { Direction } from '../../shared/calls.ts'

/** Some of a block's lines, at a bit a line: a hundred million matches take 12 MB. */
export interface BlockLines {
  bits: Uint8Array
  count: number
}

export function noLines(lineCount: number): BlockLines {
  return { bits: new Uint8Array(Math.ceil(lineCount / 8)), count: 0 }
}

export function addLine(lines: BlockLines, offset: number): void {
  const byte = lines.bits[offset >> 3]
  const bit = 1 << (offset & 7)
  if (byte === undefined || byte & bit) return
  lines.bits[offset >> 3] = byte | bit
  lines.count++
}

export function offsetsOf({ bits, count }: BlockLines): Uint32Array {
  const offsets = new Uint32Array(count)
  for (let at = 0, found = 0; found < count; at++) {
    for (let byte = bits[at] ?? 0; byte !== 0; byte &= byte - 1)
      offsets[found++] = at * 8 + 31 - Math.clz32(byte & -byte)
  }
  return offsets
}

export function keepLines(lines: BlockLines, keep: (offset: number) => boolean): BlockLines {
  const kept = noLines(lines.bits.length * 8)
  for (const offset of offsetsOf(lines)) if (keep(offset)) addLine(kept, offset)
  return kept
}

interface BlockIndex {
  firstLineOf(block: number): number
  blockOf(line: number): number
}

const NO_OFFSETS = new Uint32Array(0)

/** Some of a log's lines. */
export class LineSet {
  readonly #index: BlockIndex
  readonly #blocks: (BlockLines | undefined)[] = []
  #count = 0

  constructor(index: BlockIndex) {
    this.#index = index
  }

  get count(): number {
    return this.#count
  }

  /** Replaces what the set has of one block. */
  set(block: number, lines: BlockLines | undefined): void {
    this.#count += (lines?.count ?? 0) - this.#countIn(block)
    this.#blocks[block] = lines?.count ? lines : undefined
  }

  offsetsIn(block: number): Uint32Array {
    const lines = this.#blocks[block]
    return lines ? offsetsOf(lines) : NO_OFFSETS
  }

  /** The line numbers of some members, by their position in the set. */
  slice(offset: number, limit: number): number[] {
    const lines: number[] = []
    for (let block = 0; block < this.#blocks.length && lines.length < limit; block++) {
      if (offset < this.#countIn(block)) {
        const firstLine = this.#index.firstLineOf(block)
        const wanted = this.offsetsIn(block).subarray(offset, offset + limit - lines.length)
        for (const inBlock of wanted) lines.push(firstLine + inBlock)
      }
      offset = Math.max(0, offset - this.#countIn(block))
    }
    return lines
  }

  /** The nearest member past a line, wrapping around, with its ordinal from 1. */
  step(fromLine: number, direction: Direction): { line: number; ordinal: number } | undefined {
    const unwrapped = direction === 'next' ? this.#countBefore(fromLine + 1) : this.#countBefore(fromLine) - 1
    const position = (unwrapped + this.#count) % this.#count
    const [line] = this.#count > 0 ? this.slice(position, 1) : []
    return line === undefined ? undefined : { line, ordinal: position + 1 }
  }

  #countBefore(line: number): number {
    const block = this.#index.blockOf(line)
    const inBlock = line - this.#index.firstLineOf(block)
    let count = this.offsetsIn(block).findLastIndex((offset) => offset < inBlock) + 1
    for (let earlier = 0; earlier < block; earlier++) count += this.#countIn(earlier)
    return count
  }

  #countIn(block: number): number {
    return this.#blocks[block]?.count ?? 0
  }
}
