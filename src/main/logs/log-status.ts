import { basename } from 'node:path'
import type { LogId, LogState, Stage } from '../../shared/log.ts'
import { messageOf } from '../../shared/message-of.ts'
import type { SearchState } from '../../shared/search.ts'
import type { Edition } from './edition.ts'
import type { EngineEvents, OpenRequest } from './engine-api.ts'
import type { Pipeline } from './pipeline.ts'
import { Throttle } from './throttle.ts'

const REPORT_INTERVAL_MS = 200

/** What there is to say about an open log. It tells the window of news at once, and of progress now and then. */
export class LogStatus {
  /** Why the stage is `failed`. */
  failure?: unknown
  readonly #id: LogId
  readonly #request: OpenRequest
  readonly #notices = new Map<string, string>()
  readonly #reports = new Throttle(REPORT_INTERVAL_MS, () => this.#report())
  #events?: EngineEvents
  #pipeline?: Pipeline
  #stage: Stage = 'analysing'
  #progress = 0
  #following: boolean
  #revision = 0
  #reported?: LogState
  #nextEdition = Promise.withResolvers<Edition | undefined>()

  constructor(id: LogId, request: OpenRequest, events?: EngineEvents) {
    this.#id = id
    this.#request = request
    this.#events = events
    this.#following = Boolean(request.follow)
  }

  get isIdle(): boolean {
    return ['ready', 'cancelled', 'failed'].includes(this.#stage)
  }

  get state(): LogState {
    const { path, entry, name } = this.#request
    const edition = this.#pipeline?.edition
    const { verdict, environment = [], streams = [] } = edition?.analysis.interpretation ?? {}
    return {
      id: this.#id,
      path,
      name: name ?? edition?.source.name ?? basename(entry ?? path),
      bytes: edition?.size ?? 0,
      lines: edition?.text.lineCount ?? 0,
      stage: this.#stage,
      progress: this.#progress,
      error: this.failure ? messageOf(this.failure) : undefined,
      notices: [...(edition?.source.notices ?? []), ...Array.from(this.#notices, ([id, text]) => ({ id, text }))],
      following: this.#following,
      revision: this.#revision,
      errors: edition?.analysis.totals.errors ?? 0,
      warnings: edition?.analysis.totals.warnings ?? 0,
      verdict,
      environment,
      streams,
      comparison: edition?.compared?.summarise(environment),
    }
  }

  /** Waits while the log is being unpacked. There is none if the log fails or is closed first. */
  async edition(): Promise<Edition | undefined> {
    return this.#pipeline?.edition ?? (this.failure ? undefined : this.#nextEdition.promise)
  }

  show(pipeline: Pipeline | undefined): void {
    this.#pipeline = pipeline
    if (pipeline) this.#following = pipeline.edition.following
    this.#answerWaiting()
    this.revise()
  }

  setStage(stage: Stage, progress: number): void {
    const isNews = stage !== this.#stage
    this.#stage = stage
    this.#progress = progress
    if (stage !== 'failed') this.failure = undefined
    if (isNews) this.#reports.now()
    else this.#reports.request()
  }

  fail(error: unknown): void {
    this.failure = error
    this.setStage('failed', 0)
    this.#answerWaiting()
  }

  setFollowing(on: boolean): void {
    this.#following = on
    this.#reports.now()
  }

  setNotice(id: string, text: string | undefined): void {
    if (text === this.#notices.get(id)) return
    if (text === undefined) this.#notices.delete(id)
    else this.#notices.set(id, text)
    this.#reports.request()
  }

  addToNotice(id: string, text: string): void {
    this.setNotice(id, [this.#notices.get(id), text].filter(Boolean).join(' '))
  }

  revise(): void {
    this.#revision++
    if (this.#stage === 'analysing') this.#progress = this.#pipeline?.progressOf('analysing') ?? 0
    const hasFirstLines = !this.#reported?.lines && this.#pipeline?.edition.text.lineCount
    if (hasFirstLines) this.#reports.now()
    else this.#reports.request()
  }

  reportSearch(state: SearchState): void {
    this.#events?.searchState(this.#id, state)
  }

  close(): void {
    this.#events = undefined
    this.fail(new Error('The log was closed'))
  }

  #answerWaiting(): void {
    this.#nextEdition.resolve(this.#pipeline?.edition)
    this.#nextEdition = Promise.withResolvers()
  }

  #report(): void {
    this.#reported = this.state
    this.#events?.logState(this.#reported)
  }
}
