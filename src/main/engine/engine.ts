import { InputError } from '../../shared/input-error.ts'
import type { CacheListing, LogId, LogState } from '../../shared/log.ts'
import type { PassingRun } from '../compare/passing-run.ts'
import { findLogs, type FoundLogs } from '../source/find-logs.ts'
import { Cache } from '../store/cache.ts'
import { removeOwnTemporaryFiles } from '../temporary-files.ts'
import { readSettings } from '../user-data/settings.ts'
import { MAX_BLOCK_BYTES } from '../text/blocks.ts'
import type { EngineApi, EngineOptions } from './engine-api.ts'
import { startProblemTable } from './problems-client.ts'
import { Jobs } from './jobs/jobs.ts'
import { SharedLogs } from './jobs/shared-logs.ts'
import { OpenLog } from './session/open-log.ts'
import type { Goal } from './session/pipeline.ts'
import { Pool } from '../workers/pool.ts'
import { RulesFile } from './session/rules-file.ts'
import type { Services } from './session/services.ts'
import type { EngineEvents, OpenRequest } from './session/request.ts'
import { type LocalSession, type Session, sessionOf } from './session/session.ts'
import { startThread } from './threads.ts'
import { judgeTailOn } from './version/provisional.ts'

export type LogOrder = 'failed-first' | 'name'
import { passingRunOf } from './version/passing-run.ts'

const GB = 1e9
const FILE_POLL_MS = 250
const WARM_UP_ROWS = 100
/** No tab has it, so the window never hears of such a log. */
const LENT_LOG_ID = -1

/** Holds the open logs and what they share. The window runs it in a thread, and the command line in its own. */
export class Engine implements EngineApi {
  readonly #sharedLogs = new SharedLogs(this)
  readonly jobs = new Jobs(this.#sharedLogs, (id, logsRead) => this.#events.jobProgress?.(id, logsRead))
  readonly #services: Services
  readonly #events: EngineEvents
  readonly #logs = new Map<LogId, OpenLog>()
  readonly #lentLogs = new Set<OpenLog>()
  #polling?: NodeJS.Timeout

  constructor(options: EngineOptions, events: EngineEvents) {
    const { cacheFolder, rulesPath, blockBytes = MAX_BLOCK_BYTES, maxBytes, threads, inBackground } = options
    this.#events = events
    this.#services = {
      pool: new Pool((options) => startThread('pool-thread', options), { size: threads, inBackground }),
      cache: new Cache(cacheFolder, async () => (await readSettings()).cacheLimitGb * GB),
      rulesFile: new RulesFile(rulesPath),
      blockBytes,
      startProblemTable,
      encoding: options.encoding,
      maxBytes: async () => maxBytes ?? (await readSettings()).decodedLimitGb * GB,
    }
    this.#services.cache.removeAbandoned()
  }

  get rulesMistake(): string | undefined {
    return this.#services.rulesFile.mistake
  }

  get rulesVersion(): string {
    return this.#services.rulesFile.rules.rulebook.version
  }

  get openLogs(): Iterable<OpenLog> {
    return this.#logs.values()
  }

  /** Starts workers, which takes about as long as opening a log does. */
  warmUp(workers?: number): void {
    this.#services.pool.warmUp(workers)
  }

  async open(id: LogId, request: OpenRequest): Promise<LogState> {
    const replaced = this.#logs.get(id)
    const opening = { ...this.#sharedLogs.takeUnpacked(request), isShown: true }
    const log = new OpenLog(id, opening, 'index', this.#services, this.#events)
    this.#logs.set(id, log)
    this.#startWatching()
    await replaced?.close()
    return log.state
  }

  async close(id: LogId): Promise<void> {
    const log = this.#logs.get(id)
    this.#logs.delete(id)
    await log?.close()
  }

  session(id: LogId): Session {
    return sessionOf(this.#log(id))
  }

  async compare(id: LogId, good: OpenRequest): Promise<void> {
    const passingRun = await this.passingRun(good)
    await sessionOf(this.#log(id)).compareWith(passingRun)
  }

  /** Takes a log as far as a goal, passes its session to `visit`, and closes it. Its file is not watched. */
  withLog<Result>(
    request: OpenRequest,
    goal: Goal,
    visit: (session: LocalSession) => Promise<Result>,
  ): Promise<Result> {
    return this.#withOpenLog(request, goal, (log) => visit(sessionOf(log)))
  }

  passingRun(request: OpenRequest): Promise<PassingRun> {
    return this.#withOpenLog(request, 'verdict', async (log) => passingRunOf(request.path, await log.readable()))
  }

  /** The logs that a path stands for, for a caller that will open them all. */
  async findLogs({ path, once }: OpenRequest, order: LogOrder): Promise<FoundLogs> {
    const { cache, encoding, pool, rulesFile } = this.#services
    const hasFailed = async (tail: Buffer): Promise<boolean> =>
      (await judgeTailOn(pool, rulesFile.rules, tail, new AbortController().signal)).outcome === 'failed'
    const options = { once, encoding, cacheFolder: cache.folder, maxBytes: await this.#services.maxBytes() }
    return findLogs(path, options, order === 'failed-first' ? hasFailed : undefined)
  }

  async warmUpOn(path: string): Promise<void> {
    await this.jobs.find([path])
    await this.withLog({ path, once: true }, 'verdict', ({ view }) => view.rows({ line: 1 }, WARM_UP_ROWS))
  }

  listCache(): Promise<CacheListing> {
    return this.#services.cache.list()
  }

  async clearCache(): Promise<CacheListing> {
    await this.#services.cache.clear()
    return this.listCache()
  }

  async dispose(): Promise<void> {
    clearInterval(this.#polling)
    this.#services.rulesFile.unwatch()
    await Promise.all([...this.#logs.keys()].map((id) => this.close(id)))
    await Promise.all(Array.from(this.#lentLogs, (log) => log.close()))
    await this.#services.pool.dispose()
    await this.#services.cache.evict()
    removeOwnTemporaryFiles()
  }

  async #withOpenLog<Result>(
    request: OpenRequest,
    goal: Goal,
    visit: (log: OpenLog) => Promise<Result>,
  ): Promise<Result> {
    const log = new OpenLog(LENT_LOG_ID, request, goal, this.#services, this.#events)
    this.#lentLogs.add(log)
    try {
      await log.settled()
      return await visit(log)
    } finally {
      await log.close()
      this.#lentLogs.delete(log)
    }
  }

  #startWatching(): void {
    if (this.#polling) return
    this.#polling = setInterval(() => this.#logs.forEach((log) => log.checkFile()), FILE_POLL_MS).unref()
    this.#services.rulesFile.watch(() => this.#logs.forEach((log) => log.applyRules()))
  }

  #log(id: LogId): OpenLog {
    const log = this.#logs.get(id)
    if (!log) throw new InputError('This log is no longer open')
    return log
  }
}
