import type { GroupCounter } from '../../store/group-counter.ts'
import { unpackTallies } from '../../store/packing.ts'
import type { Store } from '../../store/store.ts'
import { packTask, type PlacedAnnotations } from '../../store/tasks.ts'
import type { Pool } from '../../workers/pool.ts'

/** Packing one block takes hardly longer than sending it to a worker. */
const PACKED_AT_ONCE = 8

interface Setup {
  store: Store
  pool: Pool
  groups: GroupCounter
  closed: AbortSignal
  onStored: () => void
}

/** Has settled blocks packed and tallied on the pool, and stores them in order. */
export class AnnotationWriter {
  /** Those that were handed in, and of those, the ones in the store. */
  addedBlocks = 0
  storedBlocks = 0
  readonly #setup: Setup
  #waiting: PlacedAnnotations[] = []
  #stored: Promise<void> = Promise.resolve()
  #failure?: unknown

  constructor(setup: Setup) {
    this.#setup = setup
  }

  /** Throws once a block could not be stored, so that the rest of the log is not read in vain. */
  add(annotations: PlacedAnnotations): void {
    if (this.#failure) throw this.#failure
    this.addedBlocks++
    if (this.#waiting.push(annotations) >= PACKED_AT_ONCE) this.#send()
  }

  /** Resolves once all that was handed in is stored. */
  flush(): Promise<void> {
    if (this.#waiting.length > 0) this.#send()
    return this.#stored
  }

  #send(): void {
    const { store, pool, groups, closed, onStored } = this.#setup
    const packing = pool.run(packTask, this.#waiting.splice(0), closed)
    this.#stored = Promise.all([packing, this.#stored]).then(([packed]) => {
      closed.throwIfAborted()
      for (const block of packed.blocks) {
        store.putAnnotations(this.storedBlocks, block)
        this.storedBlocks++
      }
      groups.add(unpackTallies(packed.tallies.buffer))
      onStored()
    })
    this.#stored.catch((error: unknown) => (this.#failure = error))
  }
}
