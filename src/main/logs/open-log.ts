import { InputError } from '../../shared/input-error.ts'
import type { LogId, LogState, Stage } from '../../shared/log.ts'
import { openSource } from '../source/open-source.ts'
import type { Source } from '../source/source.ts'
import type { Edition } from './edition.ts'
import type { EngineEvents, OpenRequest } from './engine-api.ts'
import { FileWatch } from './file-watch.ts'
import { LogStatus } from './log-status.ts'
import { type Goal, Pipeline } from './pipeline.ts'
import { type Rules, rulesOf } from './rules-file.ts'
import type { Services } from './services.ts'
import { RunawayPattern } from './watchdog.ts'

export const RULE_STOPPED = 'rule-stopped'

const NOTICES = {
  deleted: 'The file was deleted or moved. What was read of it is still here.',
  grown: 'The file has grown since it was read. Follow it to see the rest.',
  truncated: 'The file was truncated, so it was read again from its start.',
  replaced: 'The file was replaced or rewritten, so it was read again.',
}

/** A log from its opening to its closing, through cancelling, growth, and changes to its file or to the rules. */
export class OpenLog {
  readonly status: LogStatus
  readonly #services: Services
  readonly #goal: Goal
  #request: OpenRequest
  #rules: Rules
  #pipeline?: Pipeline
  /** The edition is of a file or of rules that no longer apply. */
  #outdated = true
  #watch?: FileWatch
  #run = new AbortController()
  #work: Promise<void> = Promise.resolve()
  #workIsQueued = false

  constructor(id: LogId, request: OpenRequest, goal: Goal, services: Services, events?: EngineEvents) {
    this.status = new LogStatus(id, request, events)
    this.#request = request
    this.#goal = goal
    this.#services = services
    this.#rules = services.rulesFile.rules
    this.applyRules()
  }

  get path(): string {
    return this.#request.path
  }

  /** The log as it can be read now. While another edition is prepared, this is still the old one. */
  get edition(): Edition | undefined {
    return this.#pipeline?.edition
  }

  get state(): LogState {
    return this.status.state
  }

  /** Waits until there is nothing left to do, and rejects if the log has failed. */
  async settled(): Promise<Edition> {
    for (let awaited; awaited !== this.#work;) await (awaited = this.#work)
    if (this.status.failure) throw this.status.failure
    if (!this.edition || this.#run.signal.aborted) throw new InputError(`Reading ${this.state.name} was cancelled`)
    return this.edition
  }

  cancel(): void {
    if (this.status.isIdle) return
    this.#run.abort()
    this.status.setStage('cancelled', this.state.progress)
  }

  resume(): void {
    if (this.status.failure) return this.readAnew()
    if (!this.#run.signal.aborted) return
    this.#run = new AbortController()
    this.#schedule()
  }

  /** Turning it on reads the log once more, since a finished analysis cannot go on. From then on, only new bytes. */
  follow(on: boolean): void {
    if (on === this.state.following) return
    if (on && this.edition?.source.isCopy) {
      throw new InputError(`${this.state.name} had to be unpacked or decoded, so it cannot be followed`)
    }
    if (!on) this.checkFile()
    this.#request = { ...this.#request, follow: on }
    this.status.setFollowing(on)
    if (on || this.#outdated || !this.edition) return this.readAnew()
    this.edition.following = false
    this.#schedule()
  }

  applyRules(): void {
    const { rules, mistake } = this.#services.rulesFile
    this.status.setNotice('rules-mistake', mistake && `Your rules are not applied. ${mistake}`)
    if (this.edition?.rules.rulebook.version === rules.rulebook.version && !this.#outdated) return
    this.#rules = rules
    this.status.setNotice(RULE_STOPPED, undefined)
    this.readAnew()
  }

  /** Call it a few times a second. */
  checkFile(): void {
    const { edition, status } = this
    const watch = this.#watch
    if (!watch) return
    const change = watch.check()
    status.setNotice('deleted', change === 'deleted' ? NOTICES.deleted : undefined)
    if (change === 'truncated' || change === 'replaced') {
      status.setNotice('changed', NOTICES[change])
      this.readAnew()
    } else if (status.failure || edition?.source.isCopy) {
      // A download, say. It is worth another try once it has stopped growing.
      if (change === 'none' && watch.hasGrown) this.readAnew()
    } else if (!this.state.following) {
      if (change === 'grown') status.setNotice('grown', NOTICES.grown)
    } else if (edition && !this.#outdated && watch.size > edition.size) {
      edition.size = watch.size
      this.#schedule()
    }
  }

  readAnew(): void {
    this.#run.abort()
    this.#run = new AbortController()
    this.#outdated = true
    this.#watch = undefined
    this.status.setNotice('grown', undefined)
    this.#schedule()
  }

  async close(): Promise<void> {
    this.#run.abort()
    this.status.close()
    this.#watch = undefined
    const source = this.edition?.source
    this.#show(undefined)
    await this.#work
    if (source?.isCopy && this.#request.once) await this.#services.cache.remove(source.identity)
  }

  /** Work never overlaps, and requests that come while some is queued are served by it. */
  #schedule(): void {
    if (this.#workIsQueued) return
    this.#workIsQueued = true
    this.#work = this.#work.then(async () => {
      this.#workIsQueued = false
      const { signal } = this.#run
      try {
        signal.throwIfAborted()
        if (this.#outdated) await this.#openEdition(signal)
        await this.#pipeline?.advance(this.#goal, signal)
        signal.throwIfAborted()
        this.status.setStage('ready', 1)
      } catch (error) {
        if (!signal.aborted) this.#recoverFrom(error)
      }
    })
  }

  async #openEdition(signal: AbortSignal): Promise<void> {
    const onStage = (stage: Stage, progress: number): void => {
      if (!this.#run.signal.aborted) this.status.setStage(stage, progress)
    }
    onStage('analysing', 0)
    const source = await this.#openSource(signal, (progress) => onStage('unpacking', progress))
    const pipeline = await Pipeline.open(this.#services, this.#request, source, {
      rules: this.#rules,
      onStage,
      onNotice: (id, text) => this.status.setNotice(id, text),
      onRevision: () => this.status.revise(),
      onSearchState: (state) => this.status.reportSearch(state),
    })
    // A log from the cache comes with its verdict, so the window draws it once.
    const comesWhole = this.#goal === 'index' && pipeline.edition.analysis.finished
    try {
      // The user keeps their place if the new edition has all its lines when it takes over.
      if (this.edition || comesWhole) await pipeline.edition.count()
      if (comesWhole) await pipeline.edition.analyse(signal)
      signal.throwIfAborted()
    } catch (error) {
      pipeline.close()
      throw error
    }
    this.#outdated = false
    this.#show(pipeline)
    if (source.isCopy) await this.#services.cache.evict()
  }

  async #openSource(signal: AbortSignal, onProgress: (progress: number) => void): Promise<Source> {
    const { path, entry, follow: growing, once } = this.#request
    // A pipe has been used up.
    if (once && this.edition) return this.edition.source
    this.#watch = once ? undefined : new FileWatch(path)
    const options = { cacheFolder: this.#services.cache.folder, maxBytes: await this.#services.maxBytes() }
    const source = await openSource(path, { ...options, entry, growing, signal, onProgress })
    // A log in a folder has a file of its own.
    if (!source.isCopy && source.path !== path) this.#watch = new FileWatch(source.path)
    return source
  }

  #show(pipeline: Pipeline | undefined): void {
    const old = this.#pipeline
    this.#pipeline = pipeline
    if (old) pipeline?.edition.takeOverFrom(old.edition)
    old?.close()
    this.status.show(pipeline)
  }

  #recoverFrom(error: unknown): void {
    if (!(error instanceof RunawayPattern)) {
      if (this.#outdated) this.#show(undefined)
      return this.status.fail(error)
    }
    const { userRules } = this.#rules
    const rule = `${userRules[error.index]?.id} (/${userRules[error.index]?.pattern}/)`
    this.status.addToNotice(RULE_STOPPED, `Your rule ${rule} backtracks for too long on this log, so it was stopped.`)
    this.#rules = rulesOf(userRules.toSpliced(error.index, 1))
    this.readAnew()
  }
}
