import { availableParallelism } from 'node:os'
import { type Job, PoolWorker } from './pool-worker.ts'
import type { Input, Output, TaskName } from './tasks.ts'

/** Past this, the one thread that takes in the results is what everyone waits for. */
const MAX_WORKERS = 12
const WARM_WORKERS = 2
/** A worker has its next job at hand, so it never idles while the engine's thread is busy. */
const JOBS_PER_WORKER = 2

/** What the view needs comes first, then search, then analysis, and the index last. */
const PRIORITY: Record<TaskName, number> = { measure: 0, match: 1, findUnseen: 2, remember: 2, scan: 3, trigrams: 4 }

/** Worker threads, one a core, started as they are needed. */
export class Pool {
  readonly #size: number
  readonly #inBackground: boolean
  readonly #workers = new Set<PoolWorker>()
  #queue: Job[] = []

  constructor({ size = Math.min(availableParallelism(), MAX_WORKERS), inBackground = false } = {}) {
    this.#size = size
    this.#inBackground = inBackground
  }

  /** Starts some workers ahead of the first job. */
  warmUp(): void {
    while (this.#workers.size < Math.min(this.#size, WARM_WORKERS)) this.#startWorker()
  }

  /** Runs a task for each item and yields the outputs in order. It keeps only a few ahead of whoever reads them. */
  async *inOrder<Name extends TaskName, Item>(
    name: Name,
    items: Iterable<Item>,
    inputOf: (item: Item) => Input<Name>,
    signal: AbortSignal,
  ): AsyncGenerator<[Item, Output<Name>], void> {
    const run = new AbortController()
    const ahead: { item: Item; output: PromiseWithResolvers<unknown> }[] = []
    const abandon = (): void => {
      run.abort()
      for (const { output } of ahead) output.reject(signal.reason)
    }
    const remaining = items[Symbol.iterator]()
    signal.addEventListener('abort', abandon)
    try {
      for (;;) {
        signal.throwIfAborted()
        while (ahead.length <= this.#size * JOBS_PER_WORKER) {
          const next = remaining.next()
          if (next.done) break
          ahead.push({ item: next.value, output: this.#submit(name, inputOf(next.value), run.signal) })
        }
        const [first] = ahead
        if (!first) return
        const output = (await first.output.promise) as Output<Name>
        signal.throwIfAborted()
        ahead.shift()
        yield [first.item, output]
      }
    } finally {
      signal.removeEventListener('abort', abandon)
      run.abort()
    }
  }

  async dispose(): Promise<void> {
    this.#queue = []
    await Promise.all([...this.#workers].map((worker) => worker.stop()))
  }

  #submit(name: TaskName, input: Input<TaskName>, signal: AbortSignal): PromiseWithResolvers<unknown> {
    const output = Promise.withResolvers<unknown>()
    // It is awaited in its turn, unless an earlier one fails.
    output.promise.catch(() => {})
    this.#queue.push({ task: { name, input }, signal, retried: false, resolve: output.resolve, reject: output.reject })
    this.#dispatch()
    return output
  }

  #dispatch(): void {
    this.#queue = this.#queue
      .filter(({ signal }) => !signal.aborted)
      .sort((a, b) => PRIORITY[a.task.name] - PRIORITY[b.task.name])
    for (let job = this.#queue[0]; job; job = this.#queue[0]) {
      const worker = this.#freestWorker()
      if (!worker) return
      this.#queue.shift()
      worker.send(job)
    }
  }

  #freestWorker(): PoolWorker | undefined {
    const [freest] = [...this.#workers].sort((a, b) => a.load - b.load)
    if (freest?.load !== 0 && this.#workers.size < this.#size) return this.#startWorker()
    return freest && freest.load < JOBS_PER_WORKER ? freest : undefined
  }

  #startWorker(): PoolWorker {
    const worker: PoolWorker = new PoolWorker(this.#inBackground, {
      onReply: () => this.#dispatch(),
      onDeath: (unfinished) => {
        this.#workers.delete(worker)
        this.#queue.unshift(...unfinished)
        this.#dispatch()
      },
    })
    this.#workers.add(worker)
    return worker
  }
}
