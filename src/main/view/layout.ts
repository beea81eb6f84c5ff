import type { LineRange } from '../../shared/analysis.ts'
import { blockOf, linesOf, wholeLog } from './blocks.ts'
import { BREAK, Cover, findRowStarts, HALO, paint, type RowRange, type Stroke } from './cover.ts'
import { intersect, lengthOf, partitionPoint, widen } from './ranges.ts'
import type { ViewSource } from './source.ts'

/** The covers that a mode or a filter gives the lines, before any stroke. */
export interface Ground {
  /** How far from a line its cover may depend on others. */
  reach: number
  covers(range: LineRange): Uint8Array
  /** Whether it is known, without a look at each line, that nothing in the block is covered. */
  isBare(block: number): boolean
  /** The rows of a block that no stroke touches, if they were stored. */
  storedRows?(block: number): number | undefined
}

/** The strokes that touch a range, in the order in which they are painted. */
export type Plan = (range: LineRange) => Stroke[]

interface Counted {
  rows: number
  strokes: Stroke[]
  /** Set where the block's surroundings may still change. */
  revision?: number
}

interface RowStarts {
  block: number
  lines: number[]
  covers: Cover[]
}

// A count stays good for as long as the strokes on its block stay the same, so nothing has to invalidate it.
const countsByGround = new WeakMap<Ground, Counted[]>()

/** Maps rows to lines and back, from a count of rows for each block. Any change takes a new layout. */
export class Layout {
  readonly revision: number
  readonly #source: ViewSource
  readonly #ground: Ground
  readonly #plan: Plan
  readonly #lineCount: number
  /** The number of rows that start before each block, and then the total. */
  readonly #rowsBefore: Float64Array
  #latestStarts?: RowStarts

  constructor(source: ViewSource, ground: Ground, plan: Plan) {
    this.revision = source.revision
    this.#source = source
    this.#ground = ground
    this.#plan = plan
    this.#lineCount = source.lineCount
    this.#rowsBefore = new Float64Array(source.blockCount + 1)
    const counts = countsByGround.get(ground) ?? []
    countsByGround.set(ground, counts)
    for (let block = 0; block < source.blockCount; block++) {
      this.#rowsBefore[block + 1] = this.#rowsBefore[block]! + this.#countRows(block, counts)
    }
  }

  get totalRows(): number {
    return this.#rowsBefore.at(-1)!
  }

  /** The index of the row that holds a line. */
  rowOf(line: number): number {
    const block = blockOf(this.#source, line)
    const { lines } = this.#startsIn(block)
    return this.#rowsBefore[block]! + partitionPoint(lines.length, (index) => lines[index]! <= line) - 1
  }

  rowAt(line: number): RowRange {
    return this.rowsFrom(this.rowOf(line)).next().value!
  }

  *rowsFrom(firstRow: number): Generator<RowRange, undefined> {
    const before = this.#rowsBefore
    const blockCount = before.length - 1
    let open: RowRange | undefined
    for (let block = partitionPoint(blockCount, (b) => before[b + 1]! <= firstRow); block < blockCount; block++) {
      if (before[block] === before[block + 1]) continue
      const { lines, covers } = this.#startsIn(block)
      for (let index = Math.max(0, firstRow - before[block]!); index < lines.length; index++) {
        const line = lines[index]!
        if (open) yield { ...open, endLine: line - 1 }
        open = { line, endLine: this.#lineCount, cover: covers[index]! }
      }
    }
    if (open) yield open
  }

  #countRows(block: number, counts: Counted[]): number {
    const lines = linesOf(this.#source, block)
    const around = widen(lines, HALO)
    const strokes = this.#plan(around)
    const top = strokes.at(-1)
    if (top && top.line <= around.line && around.endLine <= top.endLine) {
      return top.cover === Cover.None ? lengthOf(lines) : 0
    }
    if (strokes.every(hidesNothing) && this.#ground.isBare(block)) return lengthOf(lines)

    const stored = strokes.length === 0 ? this.#ground.storedRows?.(block) : undefined
    if (stored !== undefined) return stored
    const known = counts[block]
    if (known && (known.revision ?? this.revision) === this.revision && sameStrokes(known.strokes, strokes)) {
      return known.rows
    }
    const rows = countRowsIn(this.#source, this.#ground, block, strokes)
    counts[block] = { rows, strokes, revision: this.#isSettled(around) ? undefined : this.revision }
    return rows
  }

  #isSettled({ endLine }: LineRange): boolean {
    const furthest = endLine + this.#ground.reach
    return furthest <= this.#lineCount && blockOf(this.#source, furthest) < this.#source.settledBlocks
  }

  #startsIn(block: number): RowStarts {
    if (this.#latestStarts?.block === block) return this.#latestStarts
    const starts: RowStarts = { block, lines: [], covers: [] }
    const strokes = this.#plan(widen(linesOf(this.#source, block), HALO))
    findStarts(this.#source, this.#ground, block, strokes, (line, cover) => {
      starts.lines.push(line)
      starts.covers.push(cover)
    })
    return (this.#latestStarts = starts)
  }
}

function findStarts(
  source: ViewSource,
  ground: Ground,
  block: number,
  strokes: Stroke[],
  onStart: (line: number, cover: Cover) => void,
): void {
  const lines = linesOf(source, block)
  const around = intersect(widen(lines, HALO), wholeLog(source))
  const covers = ground.covers(around)
  paint(covers, around.line, strokes)
  const from = lines.line - around.line
  findRowStarts(covers, from, from + lengthOf(lines), (index, cover) => onStart(around.line + index, cover))
}

export function countRowsIn(source: ViewSource, ground: Ground, block: number, strokes: Stroke[]): number {
  let rows = 0
  findStarts(source, ground, block, strokes, () => rows++)
  return rows
}

const hidesNothing = ({ cover }: Stroke): boolean => cover === Cover.None || cover === BREAK

const sameStrokes = (a: Stroke[], b: Stroke[]): boolean =>
  a.length === b.length &&
  a.every(({ line, endLine, cover }, i) => line === b[i]!.line && endLine === b[i]!.endLine && cover === b[i]!.cover)
