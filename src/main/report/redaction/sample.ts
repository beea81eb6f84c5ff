import { stripEscapes } from '../../analysis/terminal.ts'
import { readAt } from '../../source/chunks.ts'
import { explainAs } from '../../source/file-errors.ts'

/** Prompts and dumps of the environment come early in a log, and failures late. */
const HEAD_BYTES = 8e6
const TAIL_BYTES = 2e6

/** The text from which names are learned: all of a log, or both ends of a huge one. */
export async function sampleOf(path: string, bytes: number): Promise<string> {
  const tailStart = Math.max(HEAD_BYTES, bytes - TAIL_BYTES)
  const ends = [readAt(path, 0, Math.min(bytes, HEAD_BYTES)), readAt(path, tailStart, Math.max(0, bytes - tailStart))]
  const parts = await Promise.all(ends).catch(explainAs('Cannot read the log to redact it'))
  return stripEscapes(Buffer.concat(parts).toString())
}
