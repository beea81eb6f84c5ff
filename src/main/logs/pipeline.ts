import { resolve } from 'node:path'
import { InputError } from '../../shared/input-error.ts'
import type { Stage } from '../../shared/log.ts'
import type { Source } from '../source/source.ts'
import type { CacheKey } from '../store/cache.ts'
import { Store } from '../store/store.ts'
import { Edition, type EditionSetup } from './edition.ts'
import type { OpenRequest } from './engine-api.ts'
import { explainWrite } from './failures.ts'
import type { Services } from './services.ts'

/** A smaller log is analysed about as fast as its analysis is saved and loaded. */
const WORTH_SAVING_BYTES = 2 ** 21
/** A followed log catches up with this much so quickly that a progress bar would only flicker. */
const QUIET_BACKLOG_BYTES = 2 ** 23

export const NOT_SAVED = 'index-not-saved'

/** How far a log is taken. */
export type Goal = 'lines' | 'verdict' | 'index'

export interface PipelineEvents {
  onStage(stage: Stage, progress: number): void
  onNotice(id: string, text: string): void
}

type Setup = Pick<EditionSetup, 'rules' | 'onRevision' | 'onSearchState'> & PipelineEvents

/** Takes one edition of a log through its stages, from and to the cache. */
export class Pipeline {
  readonly edition: Edition
  readonly #services: Services
  readonly #events: PipelineEvents
  /** A log that is followed or piped has no identity to be found by later. */
  readonly #key?: CacheKey
  readonly #release: () => void
  /** How many indexed blocks the cache has, if it has the analysis. */
  #savedBlocks?: number

  private constructor(edition: Edition, services: Services, key: CacheKey | undefined, events: PipelineEvents) {
    this.edition = edition
    this.#services = services
    this.#events = events
    this.#key = key
    this.#release = services.cache.hold(edition.source.identity)
    if (edition.analysis.finished) this.#savedBlocks = edition.store.indexedBlocks
  }

  static async open(services: Services, request: OpenRequest, source: Source, setup: Setup): Promise<Pipeline> {
    const { pool, cache, blockBytes } = services
    const following = Boolean(request.follow) && !source.isCopy
    const path = [resolve(request.path), request.entry].filter(Boolean).join(' › ')
    const stamp = [source.identity, setup.rules.rulebook.version, blockBytes].join(' ')
    const key = following || request.once ? undefined : { identity: source.identity, path, stamp }
    const store = (key && (await cache.load(key))) ?? Store.create()
    try {
      return new Pipeline(
        new Edition({ ...setup, path: request.path, source, store, pool, blockBytes, following }),
        services,
        key,
        setup,
      )
    } catch (error) {
      store.close()
      throw error
    }
  }

  /** Does whatever is left to do. */
  async advance(goal: Goal, signal: AbortSignal): Promise<void> {
    const { edition } = this
    await this.#count()
    if (goal === 'lines') return
    const explain = explainWrite(`Cannot build the index of ${edition.source.name} in the temporary folder`)
    await this.#analyse(signal).catch(explain)
    if (goal === 'index') this.#report('indexing')
    // The index is what tells the cache's list whose a decoded copy is.
    if (edition.size >= WORTH_SAVING_BYTES || edition.source.isCopy) await this.#save()
    if (goal === 'verdict') return
    await edition.index(signal, () => this.#report('indexing')).catch(explain)
    if (this.#isUnsaved) await edition.digest(signal).catch(explain)
    await this.#save()
  }

  /** How far the edition is in a stage, from 0 to 1. */
  progressOf(stage: Stage): number {
    const { analysis, store, text, size } = this.edition
    if (stage === 'analysing') return analysis.bytes / Math.max(1, size)
    return stage === 'indexing' ? store.indexedBlocks / Math.max(1, text.blocks.length) : 1
  }

  close(): void {
    this.edition.close()
    this.#release()
  }

  get #isUnsaved(): boolean {
    return this.#key !== undefined && this.#savedBlocks !== this.edition.store.indexedBlocks
  }

  async #count(): Promise<void> {
    const { edition } = this
    this.#report('analysing')
    await edition.count()
    // The view's filters must cover a block before analysis declares it settled.
    for (const reason of await edition.searches.updateFilters()) this.#events.onNotice('filter-stopped', reason)
    await edition.compared?.catchUp()
    if (!edition.analysis.interpretation) void edition.searches.updateCurrent()
  }

  async #analyse(signal: AbortSignal): Promise<void> {
    const { edition } = this
    await edition.analyse(signal)
    if (!this.#key || edition.searches.awaitsAnalysis) void edition.searches.updateCurrent()
  }

  #report(stage: 'analysing' | 'indexing'): void {
    const { analysis, store, text, size, indexableBlocks } = this.edition
    const done = stage === 'analysing' ? analysis.bytes : (text.blocks[store.indexedBlocks]?.start ?? size)
    const isQuiet = !this.#key && analysis.interpretation && size - done < QUIET_BACKLOG_BYTES
    const isNeedless =
      stage === 'analysing' ? analysis.interpretation && analysis.finished : store.indexedBlocks >= indexableBlocks
    if (!isQuiet && !isNeedless) this.#events.onStage(stage, this.progressOf(stage))
  }

  /** The log works without the cache, so a failure is only a notice. */
  async #save(): Promise<void> {
    const { store, closed } = this.edition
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
