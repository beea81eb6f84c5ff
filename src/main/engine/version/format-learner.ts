import { isDeepStrictEqual } from 'node:util'
import type { LineFormat } from '../../analysis/scan/line-format.ts'
import type { AnalysisContext } from './analyser.ts'
import { learnTask } from './tasks.ts'

/** A followed log is learned from whenever it grows, up to this size, and from then on whenever it has doubled. */
const ALWAYS_LEARNED_BYTES = 64 * 1024

/** The log has shown itself to be wrapped otherwise than its lines so far were read. */
export class FormatChanged extends Error {}

/** Gives a log's text its format: the stored one, or else one learned from the file. */
export class FormatLearner {
  readonly #context: AnalysisContext
  readonly #closed: AbortSignal
  readonly #isStored: boolean
  #learning?: { size: number; done: Promise<void> }

  constructor(context: AnalysisContext, closed: AbortSignal) {
    const stored = context.store.document('format') as LineFormat | undefined
    this.#context = context
    this.#closed = closed
    this.#isStored = stored !== undefined
    if (stored) context.text.format = stored
  }

  /** Rejects with `FormatChanged` if a second look at the log finds another format than the first. */
  learn(size: number, following: boolean): Promise<void> {
    if (this.#isStored) return Promise.resolve()
    const last = this.#learning
    if (last && stepOf(last.size, following) === stepOf(size, following)) return last.done
    this.#learning = { size, done: this.#learnAt(size, last?.done) }
    return this.#learning.done
  }

  /** Waits for the format, without asking for a second look. */
  learned(size: number): Promise<void> {
    return this.#learning?.done ?? this.learn(size, false)
  }

  async #learnAt(size: number, earlier: Promise<void> | undefined): Promise<void> {
    const { text, pool, rules } = this.#context
    await earlier
    const format = await pool.run(learnTask, { fd: text.fd, size, userRules: rules.userRules }, this.#closed)
    if (!earlier) text.format = format
    else if (!isDeepStrictEqual(format, text.format)) throw new FormatChanged()
  }
}

function stepOf(size: number, following: boolean): number {
  return following && size > ALWAYS_LEARNED_BYTES ? 2 ** Math.floor(Math.log2(size)) : size
}
