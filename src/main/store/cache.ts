import { createHash } from 'node:crypto'
import { chmod, mkdir, readdir, rm, stat } from 'node:fs/promises'
import { basename, join } from 'node:path'
import type { CacheListing } from '../../shared/log.ts'
import { type Label, Store } from './store.ts'

const PRIVATE = 0o700
const INDEX_EXTENSION = '.sqlite'
/** A file that was left half written for this long belongs to a process that is gone. */
const ABANDONED_AFTER_MS = 10 * 60_000

/** One version of one log, by which its files in the cache are named. */
export interface CacheKey extends Label {
  identity: string
}

/** The files of one identity: an index, a decoded copy, or both. */
interface Holding {
  identity: string
  files: string[]
  bytes: number
  lastUsed: number
}

const isPart = (file: string): boolean => basename(file).includes('.part')
const identityIn = (file: string): string => basename(file).split('.')[0] ?? ''

/** The folder of all that can be made again. Decoded logs hold secrets, so only its owner may enter it. */
export class Cache {
  readonly folder: string
  readonly #indexes: string
  readonly #limitBytes: () => Promise<number>
  readonly #held: string[] = []

  constructor(folder: string, limitBytes: () => Promise<number>) {
    this.folder = folder
    this.#indexes = join(folder, 'indexes')
    this.#limitBytes = limitBytes
  }

  /** Keeps a log's files from being evicted or cleared, until the answer is called. */
  hold(identity: string): () => void {
    this.#held.push(identity)
    return () => void this.#held.splice(this.#held.indexOf(identity), 1)
  }

  load(key: CacheKey): Promise<Store | undefined> {
    return Store.load(this.#indexPath(key), key.stamp)
  }

  /** Replaces what the cache has of earlier versions of the same log. */
  async save(key: CacheKey, store: Store): Promise<void> {
    await mkdir(this.#indexes, { recursive: true, mode: PRIVATE })
    await chmod(this.#indexes, PRIVATE)
    await store.save(this.#indexPath(key), { path: key.path, stamp: key.stamp })
    const suffix = suffixOf(key)
    await this.#removeWhere(({ files }) => files.some((file) => file.endsWith(suffix)))
    await this.evict()
  }

  /** Removes the least recently used until the rest fits the limit. */
  async evict(): Promise<void> {
    const limit = await this.#limitBytes()
    const now = Date.now()
    let bytes = 0
    await this.#removeWhere((holding) => {
      bytes += holding.bytes
      return holding.files.some(isPart) ? now - holding.lastUsed > ABANDONED_AFTER_MS : bytes > limit
    })
  }

  async remove(identity: string): Promise<void> {
    await this.#removeWhere((holding) => holding.identity === identity)
  }

  async clear(): Promise<void> {
    await this.#removeWhere(() => true)
  }

  async list(): Promise<CacheListing> {
    const entries = (await this.#holdings()).map(({ identity, files, bytes, lastUsed }) => {
      const index = files.find((file) => file.endsWith(INDEX_EXTENSION))
      const path = (index && Store.labelOf(index)?.path) ?? files.find((file) => file.endsWith('.log')) ?? identity
      return { path, bytes, lastUsed: Math.round(lastUsed), inUse: this.#held.includes(identity) }
    })
    const bytes = entries.reduce((sum, entry) => sum + entry.bytes, 0)
    return { folder: this.folder, bytes, limitBytes: await this.#limitBytes(), entries }
  }

  #indexPath(key: CacheKey): string {
    return join(this.#indexes, key.identity + suffixOf(key))
  }

  /** Asks about every holding, the most recently used first, but spares those that are held. */
  async #removeWhere(isUnwanted: (holding: Holding) => boolean): Promise<void> {
    const unwanted = (await this.#holdings())
      .filter(isUnwanted)
      .filter(({ identity }) => !this.#held.includes(identity))
    await Promise.all(unwanted.flatMap(({ files }) => files.map((file) => rm(file, { force: true }))))
  }

  async #holdings(): Promise<Holding[]> {
    const found = await readdir(this.folder, { recursive: true, withFileTypes: true }).catch(() => [])
    const files = found.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name))
    // A half-written file stands alone: its fate says nothing about a whole one of the same log.
    const byOwner = Map.groupBy(files, (file) => (isPart(file) ? file : identityIn(file)))
    const holdings = await Promise.all([...byOwner].map(([identity, files]) => measure(identity, files)))
    return holdings.sort((a, b) => b.lastUsed - a.lastUsed)
  }
}

function suffixOf({ path }: CacheKey): string {
  return `.${createHash('sha256').update(path).digest('hex').slice(0, 16)}${INDEX_EXTENSION}`
}

async function measure(identity: string, files: string[]): Promise<Holding> {
  // Another process may remove a file at any time.
  const stats = await Promise.all(files.map((file) => stat(file).catch(() => ({ size: 0, mtimeMs: 0 }))))
  const bytes = stats.reduce((sum, { size }) => sum + size, 0)
  return { identity, files, bytes, lastUsed: Math.max(...stats.map(({ mtimeMs }) => mtimeMs)) }
}
