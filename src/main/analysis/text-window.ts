import { statesAsReturns } from './terminal.ts'

const LF = 10
const CR = 13
/** V8 makes strings of this size ten times faster than those of a whole block, and frees them sooner. */
const WINDOW_BYTES = 64 * 1024
/** NUL, backspace and escape. */
const NEEDS_CLEANING = [0, 8, 27]

export function windowsOf(block: Uint8Array): TextWindow[] {
  const bytes = Buffer.from(block.buffer, block.byteOffset, block.byteLength)
  const windows: TextWindow[] = []
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    end = bytes.indexOf(LF, start + WINDOW_BYTES) + 1 || bytes.length
    windows.push(new TextWindow(bytes.subarray(start, end)))
  }
  return windows
}

/**
 * Some whole lines as rules see them. They are read as Latin-1, where a character's offset is its byte's and strings are
 * half the size, and only the lines that are not ASCII are decoded.
 */
export class TextWindow {
  /** Without escapes. */
  readonly bytes: Buffer
  readonly lineCount: number
  readonly mayRedraw: boolean
  readonly #raw: string
  readonly #text: string
  readonly #view: DataView
  readonly #ends: number[] = []
  #rawLines: string[] | undefined
  /** Lines are read in order, so one search for the next wide character serves many. */
  #nextWide = -1

  constructor(bytes: Buffer) {
    const isClean = !NEEDS_CLEANING.some((byte) => bytes.includes(byte))
    this.#raw = bytes.toString('latin1')
    const text = (this.#text = isClean ? this.#raw : statesAsReturns(this.#raw))
    this.bytes = isClean ? bytes : Buffer.from(text, 'latin1')
    this.#view = new DataView(this.bytes.buffer, this.bytes.byteOffset, this.bytes.byteLength)
    this.mayRedraw = this.bytes.includes(CR)
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) this.#ends.push(end)
    if (!this.#raw.endsWith('\n')) this.#ends.push(text.length)
    this.lineCount = this.#ends.length
  }

  endOf(index: number): number {
    return this.#ends[index] ?? 0
  }

  line(index: number): string {
    const start = index === 0 ? 0 : this.endOf(index - 1) + 1
    let end = this.endOf(index)
    while (end > start && this.bytes[end - 1] === CR) end--
    if (this.#nextWide < start) this.#nextWide = nextWideByte(this.#view, start)
    return this.#nextWide < end ? this.bytes.toString('utf8', start, end) : this.#text.slice(start, end)
  }

  /** With its escapes, some of which carry timestamps. Only its ASCII is right. */
  rawLine(index: number): string {
    if (this.#text === this.#raw)
      return this.#text.slice(index === 0 ? 0 : this.endOf(index - 1) + 1, this.endOf(index))
    return (this.#rawLines ??= this.#raw.split('\n'))[index] ?? ''
  }
}

function nextWideByte(view: DataView, from: number): number {
  const length = view.byteLength
  let at = from
  while (at + 8 <= length && ((view.getInt32(at, true) | view.getInt32(at + 4, true)) & 0x80808080) === 0) at += 8
  while (at < length && view.getUint8(at) < 0x80) at++
  return at
}
