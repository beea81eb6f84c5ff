import { type BigIntStats, closeSync, openSync, statSync } from 'node:fs'
import { identityOf } from '../source/identity.ts'
import { readRange } from './blocks.ts'

const END_BYTES = 4096

export type FileChange = 'none' | 'grown' | 'truncated' | 'replaced' | 'deleted'

interface Sighting {
  stats: BigIntStats
  /** The file's first and last bytes. They are still there after an append, and hardly ever after a rewrite. */
  ends: Buffer
}

function endsOf(path: string, size: number): Buffer {
  const fd = openSync(path, 'r')
  try {
    const head = readRange(fd, { start: 0, end: Math.min(size, END_BYTES) })
    return Buffer.concat([head, readRange(fd, { start: Math.max(0, size - END_BYTES), end: size })])
  } finally {
    closeSync(fd)
  }
}

/** Tells what has happened to a file. It is polled, since change notifications miss what other machines write. */
export class FileWatch {
  /** Since the watch began. */
  hasGrown = false
  readonly #path: string
  #last?: Sighting
  /** An identity that differed at the last check, though nothing else did. */
  #suspected?: string

  constructor(path: string) {
    this.#path = path
    this.#last = this.#look()
  }

  /** As of the last check that found the file unchanged or grown. */
  get size(): number {
    return Number(this.#last?.stats.size ?? 0)
  }

  check(): FileChange {
    const [last, now] = [this.#last, this.#look()]
    if (!now) return last ? 'deleted' : 'none'
    if (last?.stats.ino !== now.stats.ino || last.stats.dev !== now.stats.dev) return 'replaced'
    if (identityOf(now.stats) === identityOf(last.stats)) return 'none'
    if (now.stats.size < last.stats.size) return 'truncated'
    if (!this.#look(this.size)?.ends.equals(last.ends)) return 'replaced'
    if (now.stats.size > last.stats.size) {
      this.#last = now
      this.hasGrown = true
      return 'grown'
    }
    // A write sets the time before the size, so this may be an append caught halfway.
    const confirmed = this.#suspected === identityOf(now.stats)
    this.#suspected = identityOf(now.stats)
    return confirmed ? 'replaced' : 'none'
  }

  #look(size?: number): Sighting | undefined {
    try {
      const stats = statSync(this.#path, { bigint: true })
      return stats.isFile() ? { stats, ends: endsOf(this.#path, size ?? Number(stats.size)) } : undefined
    } catch {
      return undefined
    }
  }
}
