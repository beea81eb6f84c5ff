import { setImmediate as nextTurn } from 'node:timers/promises'
import { NOT_UTF8 } from '../../../shared/encodings.ts'
import { formatCount } from '../../../shared/format.ts'
import type { Notice, Provisional } from '../../../shared/log.ts'
import type { SearchState } from '../../../shared/search.ts'
import { TAIL_BYTES, type TailVerdict } from '../../analysis/tail.ts'
import { MOST_STREAMS } from '../../analysis/assemble/ranks.ts'
import { ComparedLog } from '../../compare/compared-log.ts'
import type { PassingRun } from '../../compare/passing-run.ts'
import type { Source } from '../../source/source.ts'
import type { Store } from '../../store/store.ts'
import { SHARD_BLOCKS } from '../../store/trigrams.ts'
import { blockSummariesOf } from '../../view/block-summaries.ts'
import type { BlockSummary } from '../../view/source.ts'
import type { AnalysisContext } from './analyser.ts'
import { Analysis } from './analysis.ts'
import { FormatLearner } from './format-learner.ts'
import { type Block, isOversized, readRange } from '../../text/blocks.ts'
import { LogText } from '../../text/log-text.ts'
import { batchesOf } from '../../workers/batches.ts'
import type { Pool } from '../../workers/pool.ts'
import { contentOf } from './content.ts'
import type { LogContent } from '../../user-data/bookmarks/marked-log.ts'
import { judgeTailOn, provisionalOf, WORTH_GUESSING_BYTES } from './provisional.ts'
import { Problems } from './problems.ts'
import type { Rules } from './rules.ts'
import { SavingView } from './saving-view.ts'
import { Searches } from './searches.ts'
import { viewSourceOf } from './view-source.ts'
import { type Table, WorkList } from './work-list.ts'
import { shardTask } from '../../search/tasks.ts'

const SUMMARIES_PER_TURN = 32

export interface LogVersionSetup {
  /** The user's own file. */
  path: string
  source: Source
  /** Empty, or loaded from the cache. */
  store: Store
  pool: Pool
  rules: Rules
  blockBytes: number
  startProblemTable: () => Table
  /** Lines, their kinds, or the verdict have changed. */
  onRevision: () => void
  onSearchState: (state: SearchState) => void
}

/**
 * One version of a log's file under one set of rules: counted, analysed and indexed, in that order. Each step can be
 * aborted and resumed, and takes in only what is new. When the file or the rules change, the log gets a new version.
 */
export class LogVersion implements AnalysisContext {
  source: Source
  readonly store: Store
  readonly pool: Pool
  readonly rules: Rules
  readonly text: LogText
  readonly content: LogContent
  readonly analysis: Analysis
  readonly problems: Problems
  readonly workList: WorkList
  readonly searches: Searches
  readonly view: SavingView
  /** Of the file. It grows while the log is followed. */
  size: number
  revision = 0
  /** The whole file has been counted, as it was at some time. */
  isCounted = false
  compared?: ComparedLog
  readonly #onRevision: () => void
  readonly #formatLearner: FormatLearner
  readonly #closing = new AbortController()
  #counting: Promise<void> = Promise.resolve()
  #comparing = new AbortController()
  #tail?: TailVerdict

  constructor({
    path,
    source,
    store,
    pool,
    rules,
    blockBytes,
    onRevision,
    onSearchState,
    startProblemTable,
  }: LogVersionSetup) {
    this.source = source
    this.store = store
    this.pool = pool
    this.rules = rules
    this.size = source.bytes
    this.#onRevision = onRevision
    this.text = new LogText(source.path, blockBytes, store.document('blocks') as Block[] | undefined)
    this.content = contentOf(this.text, () => this.size)
    this.#formatLearner = new FormatLearner(this, this.closed)
    this.analysis = new Analysis(this)
    this.problems = new Problems(this.text, this.analysis, rules.rulebook)
    this.workList = new WorkList(this, startProblemTable, onRevision)
    this.searches = new Searches(this, onSearchState)
    this.view = new SavingView(viewSourceOf(this), [path, source.path])
  }

  get closed(): AbortSignal {
    return this.#closing.signal
  }

  get notices(): Notice[] {
    const line = this.text.firstInvalidLine
    const notices = [...this.source.notices]
    if (line !== undefined) {
      const text = `Some text is not valid UTF-8 and shows as �, first on line ${formatCount(line)}.`
      notices.push({ id: NOT_UTF8, text })
    }
    if (this.analysis.interpretation?.hasMoreStreams) {
      const text = `Only the first ${formatCount(MOST_STREAMS)} ranks or other streams are told apart and counted.`
      notices.push({ id: 'too-many-streams', text })
    }
    return notices
  }

  get provisional(): Provisional | undefined {
    return provisionalOf(this.#tail, this.isCounted ? this.text.lineCount : undefined)
  }

  get analysedShare(): number {
    return this.analysis.bytes / Math.max(1, this.size)
  }

  /** The last block of a followed log may yet grow, and the index takes no updates. */
  get indexableBlocks(): number {
    return this.text.blocks.length - (this.analysis.finished ? 0 : 1)
  }

  /** Gives a provisional cause, unless the verdict comes first. */
  async readEndFirst(): Promise<void> {
    if (this.size < WORTH_GUESSING_BYTES || this.analysis.finished) return
    const bytes = readRange(this.text.fd, { start: this.size - TAIL_BYTES, end: this.size })
    const tail = await judgeTailOn(this.pool, this.rules, bytes, this.closed)
    if (this.analysis.interpretation || this.closed.aborted) return
    this.#tail = tail
    this.#revise()
  }

  /** Only closing stops this: it is quick, and without it neither the scrollbar nor a search covers the log. */
  count(): Promise<void> {
    return (this.#counting = this.#counting.then(async () => {
      this.closed.throwIfAborted()
      await this.text.countTo(this.size, this.pool, this.closed, () => this.#revise())
      this.isCounted = true
      if (this.#tail) this.#revise()
    }))
  }

  /** It comes before analysis. Like counting, it is quick, and only closing stops it. */
  learnFormat(following: boolean): Promise<void> {
    return this.#formatLearner.learn(this.size, following)
  }

  /** Counts and analyses up to a place short of the end, before anything else has counted the log. */
  async readSlice(end: number, signal: AbortSignal): Promise<void> {
    await Promise.all([this.learnFormat(false), this.text.countTo(end, this.pool, signal, () => {})])
    await this.analysis.readAhead(signal)
    this.#revise()
  }

  /** For a source that is still being unpacked, and has reached this size. */
  async readAhead(bytes: number, signal: AbortSignal): Promise<void> {
    const last = this.text.blocks.at(-1)
    // Counting would search all of an endless line again for each part.
    if (last && isOversized(last)) return
    this.size = bytes
    await Promise.all([this.#formatLearner.learned(bytes), this.count()])
    await this.analysis.readAhead(signal)
  }

  /** Unpacking has ended. Rejects if the whole log has another format than its start showed. */
  async complete(source: Source): Promise<void> {
    this.source = source
    this.size = source.bytes
    await Promise.all([this.learnFormat(false), this.count()])
  }

  /** Unless more lines may follow, analysis comes to its end, and cannot go on. */
  async analyse(following: boolean, signal: AbortSignal): Promise<void> {
    // A followed log may have grown once more just before it was let go.
    const isOver = !following && this.text.bytes >= this.size
    if (!isOver) await this.analysis.catchUp(signal, () => this.#revise())
    else if (!this.analysis.finished || !this.analysis.interpretation) {
      await this.analysis.finish(signal, this.closed, () => this.#revise())
    }
    this.#revise()
  }

  async index(signal: AbortSignal, onShard: () => void): Promise<void> {
    const { text, store } = this
    const blocks = text.blocks.slice(store.indexedBlocks, Math.max(0, this.indexableBlocks))
    if (blocks.length > 0) store.makeWritable()
    const shards = batchesOf(blocks, SHARD_BLOCKS)
    for await (const [, shard] of this.pool.inOrder(shardTask, shards, (blocks) => ({ fd: text.fd, blocks }), signal)) {
      store.appendShard(shard)
      onShard()
      // New lines matter more.
      if (this.isCounted && this.size > text.bytes) return
    }
  }

  /** Stores what lets the view of a reopened log skip the blocks that are not on screen. */
  async summariseBlocks(signal: AbortSignal): Promise<void> {
    const summaries: BlockSummary[] = []
    for (const summary of blockSummariesOf(viewSourceOf(this))) {
      if (summaries.push(summary) % SUMMARIES_PER_TURN === 0) await nextTurn(undefined, { signal })
    }
    this.store.putDocument('summaries', summaries)
  }

  async compareWith(passingRun: PassingRun | undefined): Promise<void> {
    this.#comparing.abort()
    this.#comparing = new AbortController()
    const signal = AbortSignal.any([this.#comparing.signal, this.closed])
    const compared = passingRun && new ComparedLog(this.text, this.pool, passingRun, signal)
    await Promise.all([this.count(), this.#formatLearner.learned(this.size)])
    await compared?.catchUp()
    signal.throwIfAborted()
    this.compared = compared
    this.analysis.compareWith(passingRun?.seen)
    this.#revise()
  }

  /** The user's search, filter and comparison go on in this version. */
  takeOverFrom({ searches: { current: search }, view: { latestSettings }, compared }: LogVersion): void {
    if (search) this.searches.start(search.query, search.scope)
    const restore = async (): Promise<void> => {
      if (compared) await this.compareWith(compared.passingRun)
      if (latestSettings) await this.view.configure(this.view.latestSettings ?? latestSettings)
      this.#revise()
    }
    // A filter that fails leaves every line in view.
    restore().catch(() => {})
  }

  close(): void {
    this.#closing.abort()
    this.searches.clear()
    this.workList.close()
    this.analysis.close()
    this.store.close()
    this.text.close()
  }

  #revise(): void {
    this.revision++
    this.#onRevision()
  }
}
