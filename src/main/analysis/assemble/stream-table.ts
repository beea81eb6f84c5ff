import type { Stream } from '../../../shared/analysis.ts'
import type { AssemblyState } from './assembly-state.ts'
import { Joiner } from './joiner.ts'
import { MOST_STREAMS } from './ranks.ts'

/** Numbers a log's streams in the order of their first lines, and gives each a joiner. Stream 0 has no name. */
export class StreamTable {
  /** By a stream's number. */
  readonly joiners: Joiner[]
  /** There were more than can be told apart, and the rest count as stream 0. */
  hasOverflowed = false
  readonly #state: AssemblyState
  readonly #byName = new Map<string, Stream>()

  constructor(state: AssemblyState) {
    this.#state = state
    this.joiners = [new Joiner(state, 0)]
  }

  get streams(): Stream[] {
    return [...this.#byName.values()]
  }

  hasRoomFor(count: number): boolean {
    return this.#byName.size + count <= MOST_STREAMS
  }

  joinerNamed(name: string): Joiner | undefined {
    return this.joiners[name === '' ? 0 : (this.#byName.get(name)?.id ?? -1)]
  }

  /** `line` is the stream's first, in case it is new. */
  idOf(name: string, line: number): number {
    const known = this.#byName.get(name)
    if (known) return known.id
    this.hasOverflowed = !this.hasRoomFor(1)
    if (this.hasOverflowed) return 0
    const id = this.joiners.length
    this.joiners.push(new Joiner(this.#state, id))
    this.#state.work.push(0)
    this.#byName.set(name, { id, name, line })
    return id
  }
}
