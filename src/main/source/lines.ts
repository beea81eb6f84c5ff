import type { Notice } from '../../shared/log.ts'
import { readAt, readChunks, SAMPLE_BYTES, type Chunks } from './chunks.ts'
import { restorePaste } from './paste.ts'

const LF = 0x0a
const CR = 0x0d
/** Far more than a browser lets anyone select. */
const MAX_PASTE_BYTES = 4e6

export interface RestoredLines {
  chunks: Chunks
  notices: Notice[]
}

/** For a plain file that lost its line ends, its text with them. A large, ordinary log costs one read. */
export async function restoreLines(path: string, bytes: number): Promise<RestoredLines | undefined> {
  const head = await readAt(path, 0, SAMPLE_BYTES)
  const endsLinesWithCr = !head.includes(LF) && head.includes(CR) && !(await hasLineFeed(path, bytes))
  // Pasted text starts with a number within its first lines.
  if (bytes <= MAX_PASTE_BYTES && /^\d/m.test(head.toString('latin1'))) {
    const text = (await readAt(path, 0, bytes)).toString()
    const paste = restorePaste(text.replace(endsLinesWithCr ? /\r/g : /\r\n/g, '\n'))
    if (paste) return { chunks: only(Buffer.from(paste.text)), notices: [pasteNotice(paste.numberedLines)] }
  }
  return endsLinesWithCr ? { chunks: withLineFeeds(readChunks(path)), notices: [] } : undefined
}

async function hasLineFeed(path: string, bytes: number): Promise<boolean> {
  if ((await readAt(path, bytes - SAMPLE_BYTES, SAMPLE_BYTES)).includes(LF)) return true
  for await (const chunk of readChunks(path)) if (chunk.includes(LF)) return true
  return false
}

async function* withLineFeeds(chunks: Chunks): Chunks {
  for await (const chunk of chunks) {
    for (let at = chunk.indexOf(CR); at >= 0; at = chunk.indexOf(CR, at + 1)) chunk[at] = LF
    yield chunk
  }
}

async function* only(chunk: Buffer): Chunks {
  yield chunk
}

function pasteNotice(lines: number): Notice {
  const count = lines.toLocaleString('en')
  return {
    id: 'restored',
    text: `This log was pasted from a viewer that numbers lines. Its ${count} lines were restored.`,
  }
}
