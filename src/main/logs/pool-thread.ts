import { parentPort, workerData } from 'node:worker_threads'
import { type ScannedBlock, transferablesOf } from '../analysis/scan.ts'
import type { Reply } from './pool-worker.ts'
import { runTask, type Task } from './tasks.ts'
import { Pulse } from './watchdog.ts'

const pulse = new Pulse(workerData as Int32Array)

parentPort?.on('message', (task: Task) => {
  try {
    const output = runTask(task, pulse)
    const transferables = task.name === 'scan' ? transferablesOf(output as ScannedBlock) : []
    parentPort?.postMessage({ output } satisfies Reply, transferables)
  } catch (error) {
    parentPort?.postMessage({ error } satisfies Reply)
  }
})
