import { InputError } from '../../../shared/input-error.ts'
import { type Annotations, Assembler, type Findings } from '../../analysis/assemble/assembler.ts'
import { transferablesOf } from '../../analysis/scan/scan.ts'
import { GroupCounter } from '../../store/group-counter.ts'
import type { Store } from '../../store/store.ts'
import type { ByteRange } from '../../text/blocks.ts'
import type { LogText } from '../../text/log-text.ts'
import type { Pool } from '../../workers/pool.ts'
import { AnnotationWriter } from './annotation-writer.ts'
import type { Rules } from './rules.ts'
import { type ScanOutput, scanTask } from './tasks.ts'

/** What analysis works on and with. */
export interface AnalysisContext {
  text: LogText
  store: Store
  pool: Pool
  rules: Rules
  closed: AbortSignal
}

/** The annotations of `lineCount` lines from an index on. Lines past the end are plain. */
function slice({ kinds, streams, occurrences }: Annotations, start: number, lineCount: number): Annotations {
  const end = start + lineCount
  const within = (_: number, at: number): boolean => {
    const offset = occurrences.offsets[at] ?? end
    return offset >= start && offset < end
  }
  const sliced = { kinds: new Uint8Array(lineCount), streams: new Uint16Array(lineCount) }
  sliced.kinds.set(kinds.subarray(start, end))
  sliced.streams.set(streams.subarray(start, end))
  const offsets = occurrences.offsets.filter(within).map((offset) => offset - start)
  return {
    ...sliced,
    occurrences: { offsets, keys: occurrences.keys.filter(within), rules: occurrences.rules.filter(within) },
  }
}

/** Analysis under way: blocks are scanned on the pool, assembled in order, and stored once they have settled. */
export class Analyser {
  readonly groups: GroupCounter
  /** How much of the log has been assembled. */
  bytes = 0
  lines = 0
  readonly #context: AnalysisContext
  readonly #assembler: Assembler
  readonly #writer: AnnotationWriter
  #onChange?: () => void

  constructor(context: AnalysisContext) {
    const { rulebook } = context.rules
    this.#context = context
    this.#assembler = new Assembler(rulebook)
    this.groups = new GroupCounter((rule) => rulebook.severityOf(rule))
    const { store, pool, closed } = context
    this.#writer = new AnnotationWriter({
      store,
      pool,
      closed,
      groups: this.groups,
      onStored: () => this.#onChange?.(),
    })
  }

  get storedBlocks(): number {
    return this.#writer.storedBlocks
  }

  /**
   * Goes on to the end of a line. After an abort, another call picks up where this one stopped. `onChange` hears of
   * each block that is assembled, and again when blocks are stored, which may be after an abort.
   */
  async advanceTo(end: number, signal: AbortSignal, onChange: () => void): Promise<void> {
    const { text, pool, rules } = this.#context
    const inputOf = (range: ByteRange) => ({ fd: text.fd, range, format: text.format, userRules: rules.userRules })
    this.#onChange = onChange
    try {
      for await (const [range, output] of pool.inOrder(scanTask, this.#rangesUpTo(end), inputOf, signal)) {
        this.#assemble(range, output)
        onChange()
      }
    } catch (error) {
      // A cancelled log shows all that has settled.
      if (signal.aborted) void this.#writer.flush()
      throw error
    }
    await this.#writer.flush()
  }

  /** What each block that is not stored yet looks like so far. */
  unsettled(): Annotations[] {
    const { text } = this.#context
    const annotations = this.#assembler.peek()
    const firstLine = text.firstLineOf(this.storedBlocks)
    return text.blocks
      .slice(this.storedBlocks)
      .map(({ lineCount }, at) => slice(annotations, text.firstLineOf(this.storedBlocks + at) - firstLine, lineCount))
  }

  findings(): Findings {
    return this.#assembler.findings()
  }

  async finish(): Promise<void> {
    const { text } = this.#context
    if (this.lines !== text.lineCount) throw new InputError('The log changed while it was being read')
    this.#assembler.finish()
    this.#storeSettled(text.blocks.length)
    await this.#writer.flush()
  }

  #assemble(range: ByteRange, { scanned, stretches }: ScanOutput): void {
    const { text } = this.#context
    const firstLine = this.lines + 1
    this.#assembler.add(scanned, (index) => text.raw(firstLine + index), stretches)
    // Left to the collector, these would have it run a full collection every few blocks.
    for (const buffer of transferablesOf(scanned)) buffer.transfer(0)
    this.lines += scanned.lineCount
    this.bytes = range.end
    // The last block may yet grow.
    this.#storeSettled(text.blocks.length - 1)
  }

  /** Whole blocks, but for the two ends when a followed log has grown by less. */
  #rangesUpTo(end: number): ByteRange[] {
    return this.#context.text.blocks
      .slice(this.storedBlocks)
      .map((block) => ({ start: Math.max(block.start, this.bytes), end: Math.min(block.end, end) }))
      .filter((range) => range.start < range.end)
  }

  #storeSettled(blockCount: number): void {
    const { text } = this.#context
    for (let block = this.#writer.addedBlocks; block < blockCount; block++) {
      const firstLine = text.firstLineOf(block)
      const { lineCount } = text.block(block)
      if (firstLine + lineCount - 1 > this.#assembler.settledLines) return
      this.#writer.add({ ...this.#assembler.take(lineCount), firstLine })
    }
  }
}
