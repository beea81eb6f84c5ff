import type { Annotations } from '../analysis/assemble/assembler.ts'
import type { Task } from '../workers/task.ts'
import { type PlacedOccurrences, talliesOf } from './group-counter.ts'
import { packAnnotations, type PackedAnnotations, packTallies } from './packing.ts'

export type PlacedAnnotations = Annotations & PlacedOccurrences

interface Packed {
  blocks: PackedAnnotations[]
  /** Of all the blocks together, in the order of their first lines. */
  tallies: Float64Array<ArrayBuffer>
}

/** Takes blocks in the order of the log. */
export const packTask: Task<PlacedAnnotations[], Packed> = {
  name: 'pack',
  priority: 'analysis',
  run: (blocks) => ({ blocks: blocks.map(packAnnotations), tallies: packTallies(talliesOf(blocks)) }),
}
