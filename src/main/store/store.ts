import { rename, rm, utimes, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { LRUMap } from 'mnemonist'
import { InputError } from '../../shared/input-error.ts'
import { removeIfTemporary, temporaryPath } from '../temporary-files.ts'
import { compress, type GroupTally, decompress, type Occurrences } from './packing.ts'
import { type PackedAnnotations, packTallies, unpackOccurrences, unpackTallies } from './packing.ts'
import { attachReadOnly, copyToFile, openScratchDatabase, type Statement, type Value } from './sqlite.ts'
import { hasValidChecksum, writeChecksum } from './checksum.ts'
import { type BlockMasks, candidatesFor } from './candidates.ts'
import { maskIn, type Shard, wordStartOf } from './trigrams.ts'

const GROUPS_PER_PAGE = 1024
/** FTS5 merges its segments only once it has this many. Merging is slower than writing, and a lookup gains little. */
const FTS_SEGMENTS = 64

const SCHEMA = `
  CREATE TABLE main.documents (name TEXT PRIMARY KEY, json TEXT NOT NULL);
  CREATE TABLE main.annotations (block INTEGER PRIMARY KEY, kinds BLOB NOT NULL, streams BLOB, occurrences BLOB);
  CREATE TABLE main.group_pages (page INTEGER PRIMARY KEY, tallies BLOB NOT NULL);
  CREATE VIRTUAL TABLE main.trigrams USING fts5(words, content='', detail=none, columnsize=0, tokenize=ascii);
  CREATE VIRTUAL TABLE main.trigram_words USING fts5vocab(trigrams, instance);
  INSERT INTO main.trigrams (trigrams, rank) VALUES ('automerge', 0), ('crisismerge', ${FTS_SEGMENTS});`

/** What a saved index is an index of. */
export interface Label {
  /** For people. */
  path: string
  /** All that the contents depend on: the file's identity (which holds the code's version), the rules, the block size. */
  stamp: string
}

interface Header extends Label {
  indexedBlocks: number
}

/**
 * What is known of one log, in SQLite. It is built in a scratch database and saved whole by a rename, and a saved
 * file is never written again. So half an index never has a name, and two processes need no locks.
 */
export class Store {
  readonly #db = openScratchDatabase()
  readonly #statements = new Map<string, Statement>()
  /** Laying out a block takes the kinds of its neighbours too. */
  readonly #recentKinds = new LRUMap<number, Uint8Array>(8)
  #pendingGroups: GroupTally[] = []
  #indexedBlocks = 0
  #copying?: Promise<unknown>

  static create(): Store {
    const store = new Store()
    store.#db.exec(SCHEMA)
    return store
  }

  /** Nothing, if the file is missing, damaged, or an index of something else. */
  static async load(path: string, stamp: string): Promise<Store | undefined> {
    if (!(await hasValidChecksum(path).catch(() => false))) return undefined
    const store = new Store()
    const header = store.#attach(path)
    if (header?.stamp !== stamp) {
      store.close()
      return undefined
    }
    store.#indexedBlocks = header.indexedBlocks
    // The cache evicts by this time. One that is read-only evicts nothing.
    await utimes(path, new Date(), new Date()).catch(() => {})
    return store
  }

  static labelOf(path: string): Label | undefined {
    const store = new Store()
    const header = store.#attach(path)
    store.close()
    return header
  }

  /** This many leading blocks are in the search index. */
  get indexedBlocks(): number {
    return this.#indexedBlocks
  }

  /** Copies a loaded store that has no search index yet into the scratch database, where it can get one. */
  makeWritable(): void {
    if (!this.#db.prepare("SELECT 1 FROM pragma_database_list WHERE name = 'saved'").get()) return
    this.#db.exec(SCHEMA)
    for (const table of ['documents', 'annotations', 'group_pages']) {
      this.#db.exec(`INSERT INTO main.${table} SELECT * FROM saved.${table}`)
    }
    this.#db.exec('DETACH saved')
  }

  async save(path: string, label: Label): Promise<void> {
    this.putDocument('header', {
      ...label,
      indexedBlocks: this.#indexedBlocks,
    } satisfies Header)
    this.#db.exec('COMMIT')
    const part = temporaryPath(dirname(path))
    try {
      await writeFile(part, '', { mode: 0o600 })
      await this.#copyTo(part)
      if (Store.labelOf(part)?.stamp !== label.stamp) throw new InputError(`The index ${path} was not written whole`)
      await writeChecksum(part)
      await rename(part, path)
    } finally {
      await Promise.allSettled([removeIfTemporary(part), rm(`${part}-journal`)])
    }
  }

  close(): void {
    if (this.#copying) void this.#copying.then(() => this.close())
    else if (this.#db.isOpen) this.#db.close()
  }

  putDocument(name: string, value: unknown): void {
    this.#write('INSERT OR REPLACE INTO documents VALUES (?, ?)', name, JSON.stringify(value))
  }

  document(name: string): unknown {
    const json = this.#statement('SELECT json FROM documents WHERE name = ?').get(name)?.json
    return typeof json === 'string' ? JSON.parse(json) : undefined
  }

  putAnnotations(block: number, { kinds, streams, occurrences }: PackedAnnotations): void {
    this.#write('INSERT INTO annotations VALUES (?, ?, ?, ?)', block, kinds, streams, occurrences)
  }

  kinds(block: number): Uint8Array | undefined {
    if (!this.#recentKinds.has(block)) {
      const blob = this.#annotation('kinds', block)
      if (blob) this.#recentKinds.set(block, new Uint8Array(decompress(blob)))
    }
    return this.#recentKinds.get(block)
  }

  streams(block: number, lineCount: number): Uint16Array {
    const blob = this.#annotation('streams', block)
    return blob ? new Uint16Array(decompress(blob)) : new Uint16Array(lineCount)
  }

  occurrences(block: number): Occurrences {
    return unpackOccurrences(this.#annotation('occurrences', block))
  }

  /** Takes the groups in the order in which they are listed. Call `flushGroups` after the last. */
  appendGroup(group: GroupTally): void {
    if (this.#pendingGroups.push(group) === GROUPS_PER_PAGE) this.flushGroups()
  }

  flushGroups(): void {
    this.#write('INSERT INTO group_pages (tallies) VALUES (?)', compress(packTallies(this.#pendingGroups)))
    this.#pendingGroups = []
  }

  groups(offset: number, limit: number): GroupTally[] {
    const skipped = offset % GROUPS_PER_PAGE
    const pages = this.#statement('SELECT tallies FROM group_pages WHERE page > ? ORDER BY page LIMIT ?').all(
      Math.floor(offset / GROUPS_PER_PAGE),
      Math.ceil((skipped + limit) / GROUPS_PER_PAGE),
    )
    return pages
      .flatMap(({ tallies }) => [...unpackTallies(decompress(tallies as Uint8Array))])
      .slice(skipped, skipped + limit)
  }

  /** Adds the next blocks to the search index. */
  appendShard({ blockCount, words }: Shard): void {
    this.#write('INSERT INTO trigrams (rowid, words) VALUES (?, ?)', this.#indexedBlocks, words)
    this.#indexedBlocks += blockCount
  }

  /** Tells whether a block may hold a member of each list. One that is not indexed always may. */
  candidateTest(required: string[][]): (block: number) => boolean {
    const indexed = this.#indexedBlocks
    const candidates = candidatesFor(required, (trigram) => this.#blocksHolding(trigram))
    return (block) => !candidates || block >= indexed || candidates.has(block)
  }

  #blocksHolding(trigram: number): BlockMasks {
    const select = this.#statement("SELECT doc, term FROM trigram_words WHERE term BETWEEN ?1 AND ?1 || '~'")
    const words = select.all(wordStartOf(trigram))
    return new Map(words.map(({ doc, term }) => [Number(doc), maskIn(String(term), trigram)]))
  }

  /** While the scratch database has no tables, their names mean those of the attached file. */
  #attach(path: string): Header | undefined {
    try {
      attachReadOnly(this.#db, path, 'saved')
      return this.document('header') as Header | undefined
    } catch {
      return undefined
    }
  }

  async #copyTo(path: string): Promise<void> {
    const copied = copyToFile(this.#db, path)
    this.#copying = Promise.allSettled([copied]).then(() => (this.#copying = undefined))
    await copied
  }

  #annotation(column: keyof PackedAnnotations, block: number): Uint8Array | undefined {
    const blob = this.#statement(`SELECT ${column} FROM annotations WHERE block = ?`).get(block)?.[column]
    return blob instanceof Uint8Array ? blob : undefined
  }

  /** One long transaction: FTS5 writes a segment at every commit. */
  #write(sql: string, ...values: Value[]): void {
    if (!this.#db.isTransaction) this.#db.exec('BEGIN')
    this.#statement(sql).run(...values)
  }

  #statement(sql: string): Statement {
    const statement = this.#statements.get(sql) ?? this.#db.prepare(sql)
    this.#statements.set(sql, statement)
    return statement
  }
}
