import { InputError } from '../../../shared/input-error.ts'
import type { LogId, LogState } from '../../../shared/log.ts'
import type { Source } from '../../source/source.ts'
import type { LogContent } from '../../user-data/bookmarks/marked-log.ts'
import { isTemporary } from '../../temporary-files.ts'
import { RunawayPattern } from '../../workers/watchdog.ts'
import { FormatChanged } from '../version/format-learner.ts'
import type { LogVersion } from '../version/log-version.ts'
import { type Rules, rulesOf } from '../version/rules.ts'
import { ReadAhead } from './read-ahead.ts'
import { isCurrent, type LifeEvent, type LifeState, nextState, OPENING } from './lifecycle.ts'
import { LogFile } from './log-file.ts'
import { LogStatus } from './log-status.ts'
import { type Activity, type Goal, Pipeline } from './pipeline.ts'
import type { EngineEvents, OpenRequest } from './request.ts'
import type { Services } from './services.ts'
import { WorkQueue } from './work-queue.ts'

export const RULE_STOPPED = 'rule-stopped'

const NOTICES = {
  deleted: 'The file was deleted or moved. What was read of it is still here.',
  grown: 'The file has grown since it was read. Follow it to see the rest.',
  truncated: 'The file was truncated, so it was read again from its start.',
  replaced: 'The file was replaced or rewritten, so it was read again.',
}

/** A log from its opening to its closing. All that happens to it becomes an event of `lifecycle.ts`, in `#handle`. */
export class OpenLog {
  readonly id: LogId
  readonly request: OpenRequest
  readonly #goal: Goal
  readonly #services: Services
  readonly #events: EngineEvents
  readonly #file: LogFile
  readonly #status: LogStatus
  readonly #work = new WorkQueue((signal) => this.#advance(signal))
  #life: LifeState = OPENING
  #following: 'on' | 'off' | 'if-it-grows'
  #rules: Rules
  #pipeline?: Pipeline
  #nextTransition = Promise.withResolvers<void>()

  constructor(id: LogId, request: OpenRequest, goal: Goal, services: Services, events: EngineEvents) {
    this.id = id
    this.request = request
    this.#goal = goal
    this.#services = services
    this.#events = events
    this.#file = new LogFile(request, services)
    this.#status = new LogStatus(this, (state) => events.logState(state))
    this.#following = request.follow ? 'on' : 'if-it-grows'
    this.#rules = services.rulesFile.rules
    this.#handle({ name: 'outdated' })
    this.applyRules()
  }

  get life(): LifeState {
    return this.#life
  }

  get following(): boolean {
    return this.#following === 'on'
  }

  /** The log as it can be read now. While another version is being opened, this is still the old one. */
  get version(): LogVersion | undefined {
    return this.#pipeline?.version
  }

  get state(): LogState {
    return this.#status.state
  }

  /** Waits until there is text to read, as while the log is being unpacked. */
  async readable(): Promise<LogVersion> {
    while (!this.version && this.#life.name !== 'failed' && this.#life.name !== 'closed') {
      await this.#nextTransition.promise
    }
    if (!this.version) throw new InputError(this.state.error ?? `${this.state.name} is not open`)
    return this.version
  }

  /** Waits until there is nothing left to do, and rejects unless the log is then ready. */
  async settled(): Promise<LogVersion> {
    await this.#work.idle()
    if (this.#life.name === 'failed') throw this.#life.error
    if (this.#life.name !== 'ready') throw new InputError(`Reading ${this.state.name} was cancelled`)
    return this.readable()
  }

  cancel(): void {
    this.#handle({ name: 'cancel' })
  }

  resume(): void {
    this.#handle({ name: 'resume' })
  }

  readAgain(): void {
    this.#handle({ name: 'outdated' })
  }

  /** Turning it on reads the log once more, since a finished analysis cannot go on. From then on, only new bytes. */
  follow(on: boolean): void {
    if (on === this.following) return
    if (on && this.version?.source.canGrow === false) {
      throw new InputError(`${this.state.name} had to be unpacked or decoded, so it cannot be followed`)
    }
    if (!on) this.checkFile()
    this.#following = on ? 'on' : 'off'
    this.#handle({ name: !on && isCurrent(this.#life) ? 'extended' : 'outdated' })
    this.#status.update()
  }

  applyRules(): void {
    const { rules, mistake } = this.#services.rulesFile
    this.#status.setNotice('rules-mistake', mistake && `Your rules are not applied. ${mistake}`)
    if (rules.rulebook.version === this.#rules.rulebook.version) return
    this.#rules = rules
    this.#status.setNotice(RULE_STOPPED, undefined)
    this.readAgain()
  }

  /** Notices that the file has grown, or was replaced or deleted. Call it a few times a second. */
  checkFile(): void {
    const { version } = this
    const { watch } = this.#file
    if (!watch) return
    const change = watch.check()
    const hasFailed = this.#life.name === 'failed'
    this.#status.setNotice('deleted', change === 'deleted' ? NOTICES.deleted : undefined)
    if (change === 'grown' || change === 'emptied') this.#status.noteWrite()
    if (change === 'emptied' || change === 'truncated' || change === 'replaced') {
      this.#startOver(change)
    } else if (change === 'grown' && this.#following === 'if-it-grows' && version?.source.canGrow !== false) {
      this.follow(true)
    } else if (hasFailed && change === 'attributes') {
      // The user may have made it readable.
      this.readAgain()
    } else if (hasFailed || version?.source.isCopy) {
      // A download, say. It is worth another try once it has stopped growing.
      if (change === 'none' && watch.hasGrown) this.readAgain()
    } else if (!this.following) {
      if (change === 'grown') this.#status.setNotice('grown', NOTICES.grown)
    } else if (version && isCurrent(this.#life) && watch.size > version.size) {
      version.size = watch.size
      this.#handle({ name: 'extended' })
    }
  }

  /** What the log's marks belong to. */
  async content(): Promise<LogContent> {
    const { content } = await this.readable()
    return (await this.#file.undecodedContent()) ?? content
  }

  async close(): Promise<void> {
    this.#handle({ name: 'close' })
    await this.#work.idle()
    await this.#file.close()
  }

  /** The file holds another run now. */
  #startOver(change: 'emptied' | 'truncated' | 'replaced'): void {
    const { rebuilds } = this.#status
    rebuilds.noteNewRun()
    // After a failure the card says what the rebuild changed, so no notice is needed.
    const notice = change === 'replaced' ? NOTICES.replaced : NOTICES.truncated
    this.#status.setNotice('changed', rebuilds.earlierRunFailed ? undefined : notice)
    // `make > build.log` empties the file before its first line comes.
    if (change === 'emptied' && this.#following === 'if-it-grows') this.#following = 'on'
    this.readAgain()
  }

  /** The only place where the state changes. */
  #handle(event: LifeEvent): void {
    const [before, after] = [this.#life, nextState(this.#life, event)]
    if (!after) return
    this.#life = after
    switch (after.name) {
      case 'opening':
        this.#file.watch = undefined
        this.#work.restart()
        this.#status.setActivity({ stage: 'analysing', progress: 0 })
        this.#status.setNotice('grown', undefined)
        break
      case 'reading':
        // The work that opened a version goes on to read it.
        if (before.name !== 'opening') this.#work.request()
        break
      case 'cancelled':
        this.#work.abort()
        break
      case 'failed':
        this.#work.abort()
        if (before.name === 'opening') this.#show(undefined)
        break
      case 'closed':
        this.#file.watch = undefined
        this.#work.abort()
        this.#show(undefined)
    }
    if (after.name !== before.name) this.#status.update()
    this.#nextTransition.resolve()
    this.#nextTransition = Promise.withResolvers()
  }

  async #advance(signal: AbortSignal): Promise<void> {
    try {
      if (this.#life.name === 'opening') await this.#openVersion(signal)
      await this.#pipeline?.advance(this.#goal, this.following, signal)
      signal.throwIfAborted()
      this.#status.setActivity(undefined)
      if (!this.#work.isRequested) this.#handle({ name: 'caught-up' })
    } catch (error) {
      if (signal.aborted) return
      if (error instanceof RunawayPattern) this.#dropRule(error.index)
      else if (error instanceof FormatChanged) this.readAgain()
      else this.#handle({ name: 'error', error })
    }
  }

  async #openVersion(signal: AbortSignal): Promise<void> {
    const pipeline = await this.#openPipeline(signal)
    const { source } = pipeline.version
    // A log from the cache comes with its verdict, so the window draws it once.
    const comesWhole = this.#goal === 'index' && pipeline.version.analysis.finished
    try {
      // The user keeps their place if the new version has all its lines when it takes over.
      if (this.version || comesWhole) await pipeline.version.count()
      if (comesWhole) await pipeline.version.analyse(false, signal)
      signal.throwIfAborted()
    } catch (error) {
      pipeline.close()
      throw error
    }
    this.#show(pipeline)
    if (this.request.isShown && !source.isCopy && !this.following) void pipeline.version.readEndFirst()
    this.#handle({ name: 'opened' })
    if (source.isCopy && !isTemporary(source.path)) await this.#services.cache.noteAdded(source.bytes)
  }

  async #openPipeline(signal: AbortSignal): Promise<Pipeline> {
    const onActivity = (activity: Activity): void => {
      if (!this.#work.isAborted) this.#status.setActivity(activity)
    }
    const pipelineOf = (source: Source): Promise<Pipeline> => {
      if (source.isCopy && this.following) this.#following = 'if-it-grows'
      return Pipeline.open(this.#services, this.request, source, {
        rules: this.#rules,
        isCacheable: !this.following && !this.request.once,
        onActivity,
        onNotice: (id, text) => this.#status.setNotice(id, text),
        onRevision: () => this.#status.revise(),
        onSearchState: (state) => this.#events.searchState(this.id, state),
      })
    }
    const readAhead = new ReadAhead(pipelineOf)
    try {
      const source = await this.#file.open({
        growing: this.following,
        signal,
        onProgress: (progress) => onActivity({ stage: 'unpacking', progress }),
        onPart: this.#goal === 'lines' ? undefined : (part) => readAhead.extend(part),
      })
      signal.throwIfAborted()
      return (await readAhead.take(source)) ?? (await pipelineOf(source))
    } finally {
      await readAhead.close()
    }
  }

  #show(pipeline: Pipeline | undefined): void {
    const old = this.#pipeline
    this.#pipeline = pipeline
    if (old) pipeline?.version.takeOverFrom(old.version)
    old?.close()
    this.#status.revise()
  }

  /** Reads the log again without one of the user's rules, which ran away on it. */
  #dropRule(index: number): void {
    const { userRules } = this.#rules
    const rule = `${userRules[index]?.id} (/${userRules[index]?.pattern}/)`
    this.#status.addToNotice(RULE_STOPPED, `Your rule ${rule} backtracks for too long on this log, so it was stopped.`)
    this.#rules = rulesOf(userRules.toSpliced(index, 1))
    this.readAgain()
  }
}
