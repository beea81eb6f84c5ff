import type { LineRange } from '../../shared/analysis.ts'
import { partitionPoint } from '../../shared/partition-point.ts'
import { blockOf, linesOf, wholeLog } from './blocks.ts'
import {
  BREAK,
  FoldKind,
  findRowStarts,
  MARGIN,
  applyOverrides,
  type RowRange,
  type FoldOverride,
} from './fold-kinds.ts'
import { intersect, lengthOf, widen } from './ranges.ts'
import type { RowCount, ViewSource } from './source.ts'

/** The folds that a mode or a filter gives the lines, before any override. */
export interface BaseFolding {
  /** How far from a line its fold may depend on others. */
  reach: number
  foldKinds(range: LineRange): Uint8Array
  /** Whether it is known, without a look at each line, that nothing in the block is folded. */
  foldsNothing(block: number): boolean
  storedRows?(block: number): RowCount[] | undefined
}

/** The overrides that touch a range, in the order in which they are applied. */
export type Plan = (range: LineRange) => FoldOverride[]

interface Counted extends RowCount {
  /** Set where the block's surroundings may still change. */
  revision?: number
}

interface RowStarts {
  block: number
  lines: number[]
  foldKinds: FoldKind[]
}

// A count stays good for as long as the overrides on its block stay the same, so nothing has to invalidate it.
const countsByBase = new WeakMap<BaseFolding, Counted[]>()

/** Maps rows to lines and back, from a count of rows for each block. Any change takes a new layout. */
export class Layout {
  readonly revision: number
  readonly #source: ViewSource
  readonly #base: BaseFolding
  readonly #plan: Plan
  readonly #lineCount: number
  /** The number of rows that start before each block, and then the total. */
  readonly #rowsBefore: Float64Array
  #latestStarts?: RowStarts

  constructor(source: ViewSource, base: BaseFolding, plan: Plan) {
    this.revision = source.revision
    this.#source = source
    this.#base = base
    this.#plan = plan
    this.#lineCount = source.lineCount
    this.#rowsBefore = new Float64Array(source.blockCount + 1)
    const counts = countsByBase.get(base) ?? []
    countsByBase.set(base, counts)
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
      const { lines, foldKinds } = this.#startsIn(block)
      for (let index = Math.max(0, firstRow - before[block]!); index < lines.length; index++) {
        const line = lines[index]!
        if (open) yield { ...open, endLine: line - 1 }
        open = { line, endLine: this.#lineCount, foldKind: foldKinds[index]! }
      }
    }
    if (open) yield open
  }

  #countRows(block: number, counts: Counted[]): number {
    const lines = linesOf(this.#source, block)
    const around = widen(lines, MARGIN)
    const overrides = this.#plan(around)
    const cover = coverOf(around, overrides)
    if (cover) return cover.foldKind === FoldKind.None ? lengthOf(lines) : 0
    if (overrides.every(hidesNothing) && this.#base.foldsNothing(block)) return lengthOf(lines)

    const stored = this.#base.storedRows?.(block)?.find((count) => sameOverrides(count.overrides, overrides))
    if (stored) return stored.rows
    const known = counts[block]
    if (known && (known.revision ?? this.revision) === this.revision && sameOverrides(known.overrides, overrides)) {
      return known.rows
    }
    const rows = countRowsIn(this.#source, this.#base, block, overrides)
    counts[block] = { rows, overrides, revision: this.#isSettled(around) ? undefined : this.revision }
    return rows
  }

  #isSettled({ endLine }: LineRange): boolean {
    const furthest = endLine + this.#base.reach
    return furthest <= this.#lineCount && blockOf(this.#source, furthest) < this.#source.settledBlocks
  }

  #startsIn(block: number): RowStarts {
    if (this.#latestStarts?.block === block) return this.#latestStarts
    const starts: RowStarts = { block, lines: [], foldKinds: [] }
    const overrides = this.#plan(widen(linesOf(this.#source, block), MARGIN))
    findStarts(this.#source, this.#base, block, overrides, (line, foldKind) => {
      starts.lines.push(line)
      starts.foldKinds.push(foldKind)
    })
    return (this.#latestStarts = starts)
  }
}

function findStarts(
  source: ViewSource,
  base: BaseFolding,
  block: number,
  overrides: FoldOverride[],
  onStart: (line: number, foldKind: FoldKind) => void,
): void {
  const lines = linesOf(source, block)
  const around = intersect(widen(lines, MARGIN), wholeLog(source))
  const foldKinds = base.foldKinds(around)
  applyOverrides(foldKinds, around.line, overrides)
  const from = lines.line - around.line
  findRowStarts(foldKinds, from, from + lengthOf(lines), (index, foldKind) => onStart(around.line + index, foldKind))
}

export function countRowsIn(source: ViewSource, base: BaseFolding, block: number, overrides: FoldOverride[]): number {
  let rows = 0
  findStarts(source, base, block, overrides, () => rows++)
  return rows
}

/** The override that alone decides all of a range, if there is one. */
export function coverOf({ line, endLine }: LineRange, overrides: FoldOverride[]): FoldOverride | undefined {
  const top = overrides.at(-1)
  return top && top.line <= line && endLine <= top.endLine ? top : undefined
}

const hidesNothing = ({ foldKind }: FoldOverride): boolean => foldKind === FoldKind.None || foldKind === BREAK

const sameOverrides = (a: FoldOverride[], b: FoldOverride[]): boolean =>
  a.length === b.length &&
  a.every(
    ({ line, endLine, foldKind }, i) => line === b[i]!.line && endLine === b[i]!.endLine && foldKind === b[i]!.foldKind,
  )
