import { fileTypeFromBuffer } from 'file-type'

const FORMATS = ['gz', 'bz2', 'xz', 'zst', 'zip', 'tar'] as const
/** Known, so that their refusal can say what to do. */
const UNREAD_FORMATS = ['7z', 'rar', 'lz4', 'lz', 'Z'] as const
export type Format = (typeof FORMATS | typeof UNREAD_FORMATS)[number]

/** file-type is trusted for archives and compression alone: it takes UTF-16 for audio. */
export async function formatOf(head: Buffer): Promise<Format | undefined> {
  // Shown more of a zip, it unpacks entries to tell documents apart, and fails on a cut one.
  const isZip = head.toString('latin1', 0, 4) === 'PK\x03\x04'
  const type = isZip ? { ext: 'zip' } : await fileTypeFromBuffer(head.subarray(0, 1024)).catch(() => undefined)
  return [...FORMATS, ...UNREAD_FORMATS].find((format) => format === type?.ext.replace('tar.', ''))
}
