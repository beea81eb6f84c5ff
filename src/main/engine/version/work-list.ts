import type { Problem, ProblemPage, ProblemQuery } from '../../../shared/problems.ts'
import type { ComparedLog } from '../../compare/compared-log.ts'
import { ProblemTable } from '../../store/problem-table.ts'
import type { Analysis } from './analysis.ts'
import type { Problems } from './problems.ts'

/** So many are grouped in a few milliseconds. More get a thread, and until it is done, the first ones stand in. */
const FEW = 3000

export type Table = Pick<ProblemTable, 'add' | 'rows' | 'close'>

interface ListedLog {
  readonly analysis: Analysis
  readonly problems: Problems
  readonly compared?: ComparedLog
  readonly closed: AbortSignal
}

/** All that a table's contents depend on. */
type Stamp = unknown[]

interface Filled {
  table: Table
  stamp: Stamp
  size: number
  isPartial: boolean
}

/** A log's problems, grouped and filtered. The table behind it is filled when it is asked for, and again after a change. */
export class WorkList {
  readonly #log: ListedLog
  readonly #startTable: () => Table
  readonly #onFilled: () => void
  #filled?: Filled
  #filling: Promise<unknown> = Promise.resolve()
  #inBackground?: Promise<unknown>
  #backgroundFailure?: unknown

  constructor(log: ListedLog, startTable: () => Table, onFilled: () => void) {
    this.#log = log
    this.#startTable = startTable
    this.#onFilled = onFilled
  }

  /** Answers soon, however many there are. */
  async rows(query: ProblemQuery, offset: number, limit: number): Promise<ProblemPage> {
    if (this.#backgroundFailure) throw this.#backgroundFailure
    const hasMany = this.#inBackground || (this.#filled?.size ?? 0) > FEW
    if (this.#count <= FEW || !hasMany) await this.#update(FEW)
    const { table, isPartial } = this.#filled!
    if (!this.#isCurrent(Infinity) && this.#log.analysis.interpretation) this.#completeInBackground()
    return { ...(await table.rows(query, offset, limit)), isPartial }
  }

  /** Waits until all are grouped. */
  async completeRows(query: ProblemQuery, offset: number, limit: number): Promise<ProblemPage> {
    await this.#update(Infinity)
    return this.#filled!.table.rows(query, offset, limit)
  }

  close(): void {
    void this.#filled?.table.close()
  }

  get #count(): number {
    const { errorGroups, warningGroups } = this.#log.analysis.totals
    return errorGroups + warningGroups
  }

  get #stamp(): Stamp {
    const { analysis, compared } = this.#log
    const { errors, warnings } = analysis.totals
    const { causes } = analysis.interpretation?.verdict ?? {}
    return [errors, warnings, this.#count, causes?.[0]?.line, causes?.length, compared, compared?.newLines.count]
  }

  #isCurrent(limit: number): boolean {
    const filled = this.#filled
    return Boolean(
      filled && (limit <= FEW || !filled.isPartial) && this.#stamp.every((part, at) => part === filled.stamp[at]),
    )
  }

  #completeInBackground(): void {
    this.#inBackground ??= this.#update(Infinity)
      .catch((error: unknown) => (this.#backgroundFailure = error))
      .then(() => {
        this.#inBackground = undefined
        if (!this.#log.closed.aborted) this.#onFilled()
      })
  }

  #update(limit: number): Promise<void> {
    const updated = this.#filling.then(() => (this.#isCurrent(limit) ? undefined : this.#fill(limit)))
    this.#filling = updated.catch(() => {})
    return updated
  }

  async #fill(limit: number): Promise<void> {
    const { analysis, closed } = this.#log
    closed.throwIfAborted()
    const [stamp, size, isPartial] = [this.#stamp, Math.min(this.#count, limit), this.#count > limit]
    const table = size > FEW ? this.#startTable() : new ProblemTable()
    const firstKey = analysis.groups(0, 1).items[0]?.key
    try {
      for await (const problems of this.#batches(limit)) await table.add(problems, firstKey)
      closed.throwIfAborted()
    } catch (error) {
      await table.close()
      throw error
    }
    this.close()
    this.#filled = { table, stamp, size, isPartial }
  }

  #batches(limit: number): AsyncIterable<Problem[]> {
    const { problems, compared, closed } = this.#log
    const batches = problems.inOrder(closed, limit)
    // A warning that is not among the first would seem fixed.
    return compared && this.#count <= limit ? compared.withChanges(batches, this.#count) : batches
  }
}
