import type { Page } from '../../../shared/calls.ts'
import type { Annotations, Findings } from '../../analysis/assemble/assembler.ts'
import { type Digest, digestOf } from '../../analysis/digest.ts'
import { interpret, type Interpretation } from '../../analysis/interpret.ts'
import type { LineReader } from '../../analysis/scan/line-reader.ts'
import type { SeenLines } from '../../compare/seen-lines.ts'
import { NO_TOTALS, type Totals } from '../../store/group-counter.ts'
import type { GroupTally, Occurrences } from '../../store/packing.ts'
import { Analyser, type AnalysisContext } from './analyser.ts'

/** What is known of a log's lines, whether analysis is under way, waits for more of the log, or was loaded. */
export class Analysis {
  /** There is none until the whole log has been seen. */
  interpretation?: Interpretation
  readonly #context: AnalysisContext
  /** Gone once everything is in the store. */
  #analyser?: Analyser
  #findings?: Findings
  #totals: Totals = NO_TOTALS
  /** Of the blocks that follow the settled ones, in a followed log. */
  #unsettled = new Map<number, Annotations>()
  #preview?: GroupTally[]
  #passingRun?: SeenLines

  constructor(context: AnalysisContext) {
    this.#context = context
    const totals = context.store.document('totals') as Totals | undefined
    if (totals) this.#totals = totals
    else this.#analyser = new Analyser(context)
  }

  get finished(): boolean {
    return !this.#analyser
  }

  get bytes(): number {
    return (this.#analyser ?? this.#context.text).bytes
  }

  get settledBlocks(): number {
    return this.#analyser?.storedBlocks ?? this.#context.text.blocks.length
  }

  get totals(): Totals {
    return this.#totals
  }

  /** Takes in the lines that are complete, and gives a verdict that later lines may overturn. */
  async catchUp(signal: AbortSignal, onChange: () => void): Promise<void> {
    const analyser = await this.#advanceTo(this.#context.text.endOfCompleteLines(), signal, onChange)
    if (!analyser) return
    this.#unsettled = new Map(analyser.unsettled().map((annotations, at) => [analyser.storedBlocks + at, annotations]))
    this.#findings = analyser.findings()
    this.#interpret()
    this.#totals = analyser.groups.totalsOf(this.#previewOf(analyser))
  }

  /** Takes in the blocks that more text cannot change, and gives no verdict. */
  async readAhead(signal: AbortSignal): Promise<void> {
    // The last block may yet grow, and scanning a block looks a little past its end.
    await this.#advanceTo(this.#context.text.blocks.at(-2)?.start ?? 0, signal, () => {})
  }

  /** Takes in the rest of the log. `cancel` stops it where it can be resumed; `close` stops it for good. */
  async finish(cancel: AbortSignal, close: AbortSignal, onChange: () => void): Promise<void> {
    const { text, store } = this.#context
    const analyser = await this.#advanceTo(text.bytes, cancel, onChange)
    if (analyser) {
      await analyser.finish()
      this.#unsettled.clear()
      this.#findings = analyser.findings()
    }
    this.#interpret()
    if (!analyser) return
    await analyser.groups.finish(this.#causeKey(), (group) => store.appendGroup(group), close)
    store.flushGroups()
    store.putDocument('blocks', text.blocks)
    store.putDocument('format', text.format)
    store.putDocument('findings', this.#findings)
    store.putDocument('interpretation', this.#passingRun ? this.#interpretationBeside(undefined) : this.interpretation)
    store.putDocument('totals', (this.#totals = analyser.groups.totals))
    this.#analyser = this.#preview = undefined
  }

  digest(size: number): Digest | undefined {
    const findings = this.#loadedFindings
    return findings && digestOf(findings, this.#context.rules.rulebook, this.#lines, size)
  }

  /** Errors that the passing run printed too are demoted. */
  compareWith(passingRun: SeenLines | undefined): void {
    this.#passingRun = passingRun
    this.#interpret()
  }

  kinds(block: number): Uint8Array | undefined {
    return block < this.settledBlocks ? this.#context.store.kinds(block) : this.#unsettledIn(block)?.kinds
  }

  streams(block: number): Uint16Array | undefined {
    const { text, store } = this.#context
    return block < this.settledBlocks
      ? store.streams(block, text.block(block).lineCount)
      : this.#unsettledIn(block)?.streams
  }

  occurrences(block: number): Occurrences | undefined {
    return block < this.settledBlocks ? this.#context.store.occurrences(block) : this.#unsettledIn(block)?.occurrences
  }

  groups(offset: number, limit: number): Page<GroupTally> {
    if (this.#analyser) {
      const groups = this.#previewOf(this.#analyser)
      return { items: groups.slice(offset, offset + limit), total: groups.length }
    }
    return {
      items: this.#context.store.groups(offset, limit),
      total: this.#totals.errorGroups + this.#totals.warningGroups,
    }
  }

  close(): void {
    this.#analyser?.groups.close()
  }

  async #advanceTo(end: number, signal: AbortSignal, onChange: () => void): Promise<Analyser | undefined> {
    const analyser = this.#analyser
    await analyser?.advanceTo(end, signal, () => {
      this.#preview = undefined
      if (!this.interpretation) this.#totals = analyser.groups.totals
      onChange()
    })
    return analyser
  }

  /** A block that has just grown counts as not analysed, until analysis has caught up with it. */
  #unsettledIn(block: number): Annotations | undefined {
    const annotations = this.#unsettled.get(block)
    return annotations?.kinds.length === this.#context.text.blocks[block]?.lineCount ? annotations : undefined
  }

  #previewOf({ groups, storedBlocks }: Analyser): GroupTally[] {
    const unsettled = [...this.#unsettled]
      .filter(([block]) => block >= storedBlocks)
      .map(([block, { occurrences }]) => ({ occurrences, firstLine: this.#context.text.firstLineOf(block) }))
    return (this.#preview ??= groups.preview(unsettled, this.#causeKey()))
  }

  get #loadedFindings(): Findings | undefined {
    return (this.#findings ??= this.#context.store.document('findings') as Findings | undefined)
  }

  get #lines(): LineReader {
    const { text } = this.#context
    return { lineCount: this.#analyser?.lines ?? text.lineCount, format: text.format, raw: (line) => text.raw(line) }
  }

  #interpret(): void {
    this.interpretation =
      this.finished && !this.#passingRun
        ? (this.#context.store.document('interpretation') as Interpretation)
        : this.#interpretationBeside(this.#passingRun)
    this.#preview = undefined
  }

  #interpretationBeside(passingRun: SeenLines | undefined): Interpretation | undefined {
    const { text, rules } = this.#context
    const findings = this.#loadedFindings
    return (
      findings &&
      interpret(findings, rules.rulebook, this.#lines, passingRun && ((line) => passingRun.has(line, text.format)))
    )
  }

  #causeKey(): number | undefined {
    const { text } = this.#context
    const cause = this.interpretation?.verdict.causes[0]
    // A failed test's cause is its complaint, some lines below the header that counts as the occurrence.
    for (let line = cause?.line ?? 0; cause && line >= cause.startLine; line--) {
      const block = text.blockOf(line)
      const occurrences = this.occurrences(block)
      const key = occurrences?.keys[occurrences.offsets.indexOf(line - text.firstLineOf(block))]
      if (key !== undefined) return key
    }
    return undefined
  }
}
