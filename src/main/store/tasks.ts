import type { Annotations } from '../analysis/assemble/assembler.ts'
import type { Task } from '../workers/task.ts'
import { talliesOf } from './group-counter.ts'
import { packAnnotations, type PackedAnnotations, packTallies } from './packing.ts'

interface Packed {
  blocks: PackedAnnotations[]
  /** Of all the blocks together, in the order of their first lines. */
  tallies: Float64Array<ArrayBuffer>
}

/** Takes neighbouring blocks. */
export const packTask: Task<{ blocks: Annotations[]; firstLine: number }, Packed> = {
  name: 'pack',
  priority: 'analysis',
  run({ blocks, firstLine }) {
    const placed = blocks.map(({ occurrences }, at) => ({
      occurrences,
      firstLine: blocks.slice(0, at).reduce((line, { kinds }) => line + kinds.length, firstLine),
    }))
    return { blocks: blocks.map(packAnnotations), tallies: packTallies(talliesOf(placed)) }
  },
}
