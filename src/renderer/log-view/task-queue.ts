type Task = () => Promise<void>

/** Runs tasks one at a time, so that an old answer never lands on a newer one. */
export class TaskQueue {
  readonly #waiting: { task: Task; key?: string }[] = []
  readonly #onError: (error: unknown) => void
  #isRunning = false
  #isClosed = false

  constructor(onError: (error: unknown) => void) {
    this.#onError = onError
  }

  /** A task with a key drops any waiting one with the same key. */
  add(task: Task, key?: string): void {
    const outdated = key === undefined ? -1 : this.#waiting.findIndex((entry) => entry.key === key)
    if (outdated >= 0) this.#waiting.splice(outdated, 1)
    this.#waiting.push({ task, key })
    if (!this.#isRunning) void this.#run()
  }

  get isClosed(): boolean {
    return this.#isClosed
  }

  close(): void {
    this.#isClosed = true
  }

  async #run(): Promise<void> {
    this.#isRunning = true
    for (let next; !this.#isClosed && (next = this.#waiting.shift());) {
      await next.task().catch((error: unknown) => this.#isClosed || this.#onError(error))
    }
    this.#isRunning = false
  }
}
