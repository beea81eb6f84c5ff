import assert from 'node:assert/strict'
import { availableParallelism } from 'node:os'
import type { Explanation } from '../../src/main/cli/explanation.ts'
import type { Section } from '../bench.ts'
import { explain, index } from '../programs.ts'
import { medians } from '../statistics.ts'
import { compared } from '../table.ts'

const WORKERS = [2, 4, 8, 16]

/** Each doubling of the workers that this machine has cores for must save time, and change no answer. */
export const scaling: Section = async function* (bench) {
  const log = await bench.mainLog()
  let firstAnswer: Explanation | undefined
  const timesWith = (workers: number) =>
    medians(bench.options.runs, async () => {
      const { ms, explanation } = await explain(log, bench.coldHome(), workers)
      assert.deepEqual(explanation, (firstAnswer ??= explanation), `${workers} workers gave another answer than one`)
      return { explain: ms, index: (await index(log, bench.coldHome(), workers)).ms }
    })

  let withHalf = await timesWith(1)
  for (const workers of WORKERS.filter((count) => count <= availableParallelism())) {
    const times = await timesWith(workers)
    for (const command of ['explain', 'index'] as const) {
      const name = `Cold \`${command}\`, ${workers} workers`
      yield compared(name, { ours: times[command], peer: ['half as many', withHalf[command]], limit: 1 })
    }
    withHalf = times
  }
}
