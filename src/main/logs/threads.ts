import { extname, join } from 'node:path'
import { Worker, type WorkerOptions } from 'node:worker_threads'

/** A thread's entry lies beside this file, both as source and as a bundle. */
export function startThread(entry: 'engine-thread' | 'pool-thread', options: WorkerOptions): Worker {
  return new Worker(join(import.meta.dirname, entry + extname(import.meta.filename)), options)
}
