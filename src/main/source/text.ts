import type { Chunks } from './chunks.ts'

const BYTE_ORDER_MARKS = { 'utf-8': 'efbbbf', 'utf-16le': 'fffe', 'utf-16be': 'feff' }

/** What no terminal program prints: bells, backspaces, tabs, shifts and escapes are left out. */
const NOT_TEXT = /[\x00-\x06\x10-\x1a\x1c-\x1f]/g
/** Random bytes have 9%, and executables far more. */
const MAX_SHARE_NOT_TEXT = 0.05
const FORGIVEN_BYTES = 2

/** The encoding that a byte order mark names. Nothing is guessed. */
export function markedEncoding(head: Buffer): string | undefined {
  const start = head.toString('hex', 0, 3)
  return Object.entries(BYTE_ORDER_MARKS).find(([, mark]) => start.startsWith(mark))?.[0]
}

export function isText(sample: Buffer): boolean {
  if (markedEncoding(sample)) return true
  // A log truncated under its writer has a hole, so a run of NULs counts once.
  const text = sample.toString('latin1').replace(/\0+/g, '\0')
  const strays = text.match(NOT_TEXT)?.length ?? 0
  return strays < text.length && strays <= FORGIVEN_BYTES + text.length * MAX_SHARE_NOT_TEXT
}

/** UTF-8 with no byte order mark. Unmarked bytes pass as they are, valid or not. */
export function asUtf8(head: Buffer, chunks: Chunks): Chunks {
  const encoding = markedEncoding(head)
  return encoding ? decoded(chunks, new TextDecoder(encoding)) : chunks
}

async function* decoded(chunks: Chunks, decoder: TextDecoder): Chunks {
  for await (const chunk of chunks) yield Buffer.from(decoder.decode(chunk, { stream: true }))
  yield Buffer.from(decoder.decode())
}
