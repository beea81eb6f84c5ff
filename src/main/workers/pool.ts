import { availableParallelism } from 'node:os'
import { type PendingTask, PoolWorker, type StartThread } from './pool-worker.ts'
import { type AnyTask, PRIORITIES, type Task } from './task.ts'

const WARM_WORKERS = 2
/** Starting a worker costs as much as several tasks do, so a small log does not get one for each of many cores. */
const TASKS_WORTH_A_WORKER = 8
/** A worker has its next task at hand, so it never idles while the engine's thread is busy. */
const TASKS_PER_WORKER = 2

export interface PoolOptions {
  /** By default, as many as the process may use CPUs: Node heeds its affinity and its cgroup's quota. */
  size?: number
  inBackground?: boolean
}

/** Worker threads, started as they are needed. */
export class Pool {
  readonly #startThread: StartThread
  readonly #size: number
  readonly #inBackground: boolean
  readonly #workers = new Set<PoolWorker>()
  #queue: PendingTask[] = []
  #submitted = 0

  constructor(startThread: StartThread, { size = availableParallelism(), inBackground = false }: PoolOptions = {}) {
    this.#startThread = startThread
    this.#size = size
    this.#inBackground = inBackground
  }

  /** Starts some workers ahead of the first task. */
  warmUp(count = WARM_WORKERS): void {
    while (this.#workers.size < Math.min(this.#size, count)) this.#startWorker()
  }

  async run<Input, Output>(task: Task<Input, Output>, input: Input, signal: AbortSignal): Promise<Output> {
    const [[, output]] = (await Array.fromAsync(this.inOrder(task, [input], () => input, signal))) as [[Input, Output]]
    return output
  }

  /** Runs a task for each item and yields the outputs in order. It keeps only a few ahead of whoever reads them. */
  async *inOrder<Item, Input, Output>(
    task: Task<Input, Output>,
    items: Iterable<Item>,
    inputOf: (item: Item) => Input,
    signal: AbortSignal,
  ): AsyncGenerator<[Item, Output], void> {
    const batch = new AbortController()
    const ahead: { item: Item; output: PromiseWithResolvers<unknown> }[] = []
    const abandon = (): void => {
      batch.abort()
      for (const { output } of ahead) output.reject(signal.reason)
    }
    const remaining = items[Symbol.iterator]()
    signal.addEventListener('abort', abandon)
    try {
      for (;;) {
        signal.throwIfAborted()
        while (ahead.length <= this.#size * TASKS_PER_WORKER) {
          const next = remaining.next()
          if (next.done) break
          ahead.push({ item: next.value, output: this.#submit(task, inputOf(next.value), batch.signal) })
        }
        const [first] = ahead
        if (!first) return
        const output = (await first.output.promise) as Output
        signal.throwIfAborted()
        ahead.shift()
        yield [first.item, output]
      }
    } finally {
      signal.removeEventListener('abort', abandon)
      batch.abort()
    }
  }

  async dispose(): Promise<void> {
    this.#queue = []
    await Promise.all([...this.#workers].map((worker) => worker.stop()))
  }

  #submit(task: AnyTask, input: unknown, signal: AbortSignal): PromiseWithResolvers<unknown> {
    const output = Promise.withResolvers<unknown>()
    // It is awaited in its turn, unless an earlier one fails.
    output.promise.catch(() => {})
    this.#submitted++
    this.#queue.push({ task, input, signal, retried: false, resolve: output.resolve, reject: output.reject })
    this.#dispatch()
    return output
  }

  #dispatch(): void {
    this.#queue = this.#queue
      .filter(({ signal }) => !signal.aborted)
      .sort((a, b) => PRIORITIES.indexOf(a.task.priority) - PRIORITIES.indexOf(b.task.priority))
    for (let pending = this.#queue[0]; pending; pending = this.#queue[0]) {
      const worker = this.#freestWorker()
      if (!worker) return
      this.#queue.shift()
      worker.send(pending)
    }
  }

  #freestWorker(): PoolWorker | undefined {
    const [freest] = [...this.#workers].sort((a, b) => a.load - b.load)
    const worthHaving = Math.min(this.#size, Math.max(WARM_WORKERS, this.#submitted / TASKS_WORTH_A_WORKER))
    if (freest?.load !== 0 && this.#workers.size < worthHaving) return this.#startWorker()
    return freest && freest.load < TASKS_PER_WORKER ? freest : undefined
  }

  #startWorker(): PoolWorker {
    const worker: PoolWorker = new PoolWorker(this.#startThread, this.#inBackground, {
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
