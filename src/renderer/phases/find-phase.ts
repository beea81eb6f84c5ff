import type { Phase } from '../../shared/analysis.ts'
import type { LoadPage } from '../list/pages.ts'

const PAGE_SIZE = 200

export interface FoundPhase {
  phase: Phase
  index: number
}

/** The number of the last page that starts at or before a line. */
async function lastPageBefore(load: LoadPage<Phase>, count: number, line: number): Promise<number> {
  let [low, high] = [0, Math.ceil(count / PAGE_SIZE) - 1]
  while (low < high) {
    const middle = Math.ceil((low + high) / 2)
    const [first] = (await load(middle * PAGE_SIZE, 1)).items
    if (first && first.line <= line) low = middle
    else high = middle - 1
  }
  return low
}

/** The innermost phase around a line, without loading all of a long outline. */
export async function findPhase(load: LoadPage<Phase>, count: number, line: number): Promise<FoundPhase | undefined> {
  for (let offset = (await lastPageBefore(load, count, line)) * PAGE_SIZE; offset >= 0; offset -= PAGE_SIZE) {
    const { items } = await load(offset, PAGE_SIZE)
    // Nothing that starts above a top-level phase reaches past it, so the walk back ends at one.
    const index = items.findLastIndex((phase) => phase.line <= line && (line <= phase.endLine || phase.depth === 0))
    const phase = items[index]
    if (phase) return line <= phase.endLine ? { phase, index: offset + index } : undefined
  }
  return undefined
}
