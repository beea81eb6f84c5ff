import { createHash } from 'node:crypto'
import type { BigIntStats } from 'node:fs'

/** Raise it when the same file would decode differently, so that old copies and their indexes are not reused. */
const DECODING_VERSION = 1

/** Hashing a gigabyte takes seconds. No write leaves ctime alone, even one that restores size and mtime. */
export function identityOf({ dev, ino, size, mtimeNs, ctimeNs }: BigIntStats, entry = ''): string {
  const parts = [DECODING_VERSION, dev, ino, size, mtimeNs, ctimeNs, entry]
  return createHash('sha256').update(parts.join('\0')).digest('hex').slice(0, 32)
}
