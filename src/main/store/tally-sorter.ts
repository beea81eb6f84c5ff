import type Database from 'better-sqlite3'
import { Heap } from 'mnemonist'
import { bytesOf, type GroupTally, packTallies, unpackTallies } from './packing.ts'
import { openScratchDatabase } from './scratch-database.ts'

/** A merge holds one chunk of each run. */
const CHUNK_TALLIES = 512

export type Order = (a: GroupTally, b: GroupTally) => number

/** The ids of a sorted run's chunks. `end` is the first one past it. */
interface Run {
  start: number
  end: number
}

/** Sorts more tallies than fit in memory: sorted runs spill to SQLite and are merged as they are read. */
export class TallySorter {
  readonly #order: Order
  readonly #runLength: number
  readonly #runs: Run[] = []
  #held: GroupTally[] = []
  #db?: Database.Database

  constructor(order: Order, runLength: number) {
    this.#order = order
    this.#runLength = runLength
  }

  add(tally: GroupTally): void {
    if (this.#held.push(tally) >= this.#runLength) this.#spill()
  }

  *sorted(): Generator<GroupTally, void> {
    const heads = new Heap<{ tally: GroupTally; rest: Iterator<GroupTally> }>((a, b) => this.#order(a.tally, b.tally))
    for (const rest of [this.#held.sort(this.#order).values(), ...this.#runs.map((run) => this.#read(run))]) {
      const first = rest.next()
      if (!first.done) heads.push({ tally: first.value, rest })
    }
    for (let head = heads.peek(); head; head = heads.peek()) {
      yield head.tally
      const next = head.rest.next()
      if (next.done) heads.pop()
      else heads.replace({ tally: next.value, rest: head.rest })
    }
  }

  close(): void {
    this.#held = []
    this.#db?.close()
  }

  #spill(): void {
    this.#db ??= openScratchDatabase().exec('CREATE TABLE chunks (id INTEGER PRIMARY KEY, tallies BLOB); BEGIN')
    const insert = this.#db.prepare('INSERT INTO chunks VALUES (?, ?)')
    const start = this.#runs.at(-1)?.end ?? 0
    let end = start
    this.#held.sort(this.#order)
    for (let at = 0; at < this.#held.length; at += CHUNK_TALLIES) {
      insert.run(end++, bytesOf(packTallies(this.#held.slice(at, at + CHUNK_TALLIES))))
    }
    this.#runs.push({ start, end })
    this.#held = []
  }

  *#read({ start, end }: Run): Generator<GroupTally, void> {
    const select = this.#db?.prepare<[number], Buffer>('SELECT tallies FROM chunks WHERE id = ?').pluck()
    for (let id = start; id < end; id++) yield* unpackTallies(new Uint8Array(select?.get(id) ?? []).buffer)
  }
}
