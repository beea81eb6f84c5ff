import { resolve } from 'node:path'
import { InputError } from '../../../shared/input-error.ts'
import type { Source } from '../../source/source.ts'
import type { CacheKey } from '../../store/cache.ts'
import { Store } from '../../store/store.ts'
import { isTemporary } from '../../temporary-files.ts'
import { LogVersion, type LogVersionSetup } from '../version/log-version.ts'
import type { OpenRequest } from './request.ts'
import { explainWrite } from './failures.ts'
import type { Services } from './services.ts'

/** A smaller log is analysed about as fast as its analysis is saved and loaded. */
const WORTH_SAVING_BYTES = 2 ** 21
/** A followed log catches up with this much so quickly that a progress bar would only flicker. */
const QUIET_BACKLOG_BYTES = 2 ** 23
/** The file cache holds this many, and they keep many workers busy. */
const SLICE_BLOCKS = 1024

export const NOT_SAVED = 'index-not-saved'

/** How far a log is taken. */
export type Goal = 'lines' | 'verdict' | 'index'

/** The work that a progress bar shows, and how far it is, from 0 to 1. */
export interface Activity {
  stage: 'unpacking' | 'analysing' | 'indexing'
  progress: number
}

interface PipelineEvents {
  onActivity(activity: Activity): void
  onNotice(id: string, text: string): void
}

interface Setup extends Pick<LogVersionSetup, 'rules' | 'onRevision' | 'onSearchState'>, PipelineEvents {
  /** A log that is followed or piped has no identity to be found by later. */
  isCacheable: boolean
}

/** Takes one version of a log through its stages, from and to the cache. */
export class Pipeline {
  readonly version: LogVersion
  readonly #services: Services
  readonly #events: PipelineEvents
  readonly #key?: CacheKey
  readonly #sliceBytes: number
  readonly #release: () => void
  /** How many indexed blocks the cache has, if it has the analysis. */
  #savedBlocks?: number

  private constructor(
    version: LogVersion,
    services: Services,
    { isShown }: OpenRequest,
    key: CacheKey | undefined,
    events: PipelineEvents,
  ) {
    this.version = version
    this.#services = services
    this.#events = events
    this.#key = key
    this.#sliceBytes = isShown ? Infinity : SLICE_BLOCKS * services.blockBytes
    this.#release = services.cache.hold(version.source.identity)
    if (version.analysis.finished) this.#savedBlocks = version.store.indexedBlocks
  }

  static async open(services: Services, request: OpenRequest, source: Source, setup: Setup): Promise<Pipeline> {
    const { pool, cache, blockBytes, startProblemTable } = services
    const path = [resolve(request.path), request.entry].filter(Boolean).join(' › ')
    const stamp = [source.identity, setup.rules.rulebook.version, blockBytes].join(' ')
    const key = setup.isCacheable ? { identity: source.identity, path, stamp } : undefined
    const store = (key && (await cache.load(key))) ?? Store.create()
    try {
      return new Pipeline(
        new LogVersion({ ...setup, path: request.path, source, store, pool, blockBytes, startProblemTable }),
        services,
        request,
        key,
        setup,
      )
    } catch (error) {
      store.close()
      throw error
    }
  }

  /** Does whatever is left to do. */
  async advance(goal: Goal, following: boolean, signal: AbortSignal): Promise<void> {
    const { version } = this
    if (goal === 'lines') return this.#count()
    const explain = explainWrite(`Cannot build the index of ${version.source.name} in the temporary folder`)
    await this.#readInSlices(goal, signal).catch(explain)
    await Promise.all([version.learnFormat(following), this.#count()])
    await this.#analyse(following, signal).catch(explain)
    if (goal === 'index') this.#report('indexing')
    // The index is what tells the cache's list whose a decoded copy is.
    const hasCachedCopy = version.source.isCopy && !isTemporary(version.source.path)
    // A saved search index cannot be continued, so part of one is never saved.
    if (version.store.indexedBlocks === 0 && (version.size >= WORTH_SAVING_BYTES || hasCachedCopy)) await this.#save()
    if (goal === 'verdict') return
    await version.index(signal, () => this.#report('indexing')).catch(explain)
    if (this.#isUnsaved) await version.summariseBlocks(signal).catch(explain)
    await this.#save()
  }

  close(): void {
    this.version.close()
    this.#release()
  }

  get #isUnsaved(): boolean {
    return this.#key !== undefined && this.#savedBlocks !== this.version.store.indexedBlocks
  }

  /** Takes each slice but the last through all stages in turn, so that a huge log comes from its disk only once. */
  async #readInSlices(goal: Goal, signal: AbortSignal): Promise<void> {
    const { version } = this
    for (let end = version.text.bytes + this.#sliceBytes; end < version.size; end += this.#sliceBytes) {
      this.#report('analysing')
      await version.readSlice(end, signal)
      if (goal === 'index') await version.index(signal, () => {})
    }
  }

  async #count(): Promise<void> {
    const { version } = this
    this.#report('analysing')
    await version.count()
    // The view's filters must cover a block before analysis declares it settled.
    for (const reason of await version.searches.updateFilters()) this.#events.onNotice('filter-stopped', reason)
    await version.compared?.catchUp()
    if (!version.analysis.interpretation) void version.searches.updateCurrent()
  }

  async #analyse(following: boolean, signal: AbortSignal): Promise<void> {
    const { version } = this
    await version.analyse(following, signal)
    if (!this.#key || version.searches.awaitsAnalysis) void version.searches.updateCurrent()
  }

  #report(stage: 'analysing' | 'indexing'): void {
    const { analysis, store, text, size, indexableBlocks, analysedShare } = this.version
    const done = stage === 'analysing' ? analysis.bytes : (text.blocks[store.indexedBlocks]?.start ?? size)
    const isQuiet = !this.#key && analysis.interpretation && size - done < QUIET_BACKLOG_BYTES
    const isNeedless =
      stage === 'analysing' ? analysis.interpretation && analysis.finished : store.indexedBlocks >= indexableBlocks
    const progress = stage === 'analysing' ? analysedShare : store.indexedBlocks / Math.max(1, text.blocks.length)
    if (!isQuiet && !isNeedless) this.#events.onActivity({ stage, progress })
  }

  /** The log works without the cache, so a failure is only a notice. */
  async #save(): Promise<void> {
    const { store, closed } = this.version
    const { cache } = this.#services
    if (!this.#key || !this.#isUnsaved) return
    try {
      await cache.save(this.#key, store).catch(explainWrite(`Cannot save the index in ${cache.folder}`))
      this.#savedBlocks = store.indexedBlocks
    } catch (error) {
      closed.throwIfAborted()
      if (!(error instanceof InputError)) throw error
      this.#events.onNotice(NOT_SAVED, error.message)
    }
  }
}
