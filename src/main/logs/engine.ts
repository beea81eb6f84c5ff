import { InputError } from '../../shared/input-error.ts'
import type { CacheListing, LogId, LogState } from '../../shared/log.ts'
import type { Entry } from '../../shared/source.ts'
import { type PassingRun, rememberLines } from '../compare/passing-run.ts'
import { listEntries } from '../source/list-entries.ts'
import { Cache } from '../store/cache.ts'
import { readSettings } from '../user-data/settings.ts'
import { editionOf, logArea, reportArea, searchArea } from './areas.ts'
import { MAX_BLOCK_BYTES } from './blocks.ts'
import type { Area, EngineApi, EngineEvents, EngineOptions, OpenRequest } from './engine-api.ts'
import { isDamagedIndex } from './failures.ts'
import { OpenLog } from './open-log.ts'
import type { Goal } from './pipeline.ts'
import { Pool } from './pool.ts'
import { RulesFile } from './rules-file.ts'
import type { Services } from './services.ts'

const GB = 1e9
const FILE_POLL_MS = 250
const REHEARSED_ROWS = 100
/** No tab has it, so the window never hears of such a log. */
const LENT_LOG_ID = -1

const AREAS: Record<Area, (log: OpenLog) => object | Promise<object>> = {
  log: logArea,
  search: searchArea,
  view: async (log) => (await editionOf(log)).view,
  report: reportArea,
}

/** Holds the open logs and what they share. The window runs it in a thread, and the command line in its own. */
export class Engine implements EngineApi {
  readonly #services: Services
  readonly #events: EngineEvents
  readonly #logs = new Map<LogId, OpenLog>()
  #polling?: NodeJS.Timeout

  constructor(options: EngineOptions, events: EngineEvents) {
    const { cacheFolder, rulesPath, blockBytes = MAX_BLOCK_BYTES, maxBytes, inBackground } = options
    this.#events = events
    this.#services = {
      pool: new Pool({ inBackground }),
      cache: new Cache(cacheFolder, async () => (await readSettings()).cacheLimitGb * GB),
      rulesFile: new RulesFile(rulesPath),
      blockBytes,
      maxBytes: async () => maxBytes ?? (await readSettings()).decodedLimitGb * GB,
    }
  }

  get rulesMistake(): string | undefined {
    return this.#services.rulesFile.mistake
  }

  /** Starts workers, which takes about as long as opening a log does. */
  warmUp(): void {
    this.#services.pool.warmUp()
  }

  async open(id: LogId, request: OpenRequest): Promise<LogState> {
    const replaced = this.#logs.get(id)
    const log = new OpenLog(id, request, 'index', this.#services, this.#events)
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

  async call(id: LogId, area: Area, method: string, args: unknown[]): Promise<unknown> {
    const log = this.#log(id)
    const { edition } = log
    try {
      return await callArea(log, area, method, args)
    } catch (error) {
      if (isDamagedIndex(error)) {
        log.readAnew()
        await log.settled()
      }
      // The call failed only because the log was read anew under it.
      if (edition && log.edition && log.edition !== edition) return callArea(log, area, method, args)
      throw error
    }
  }

  async compare(id: LogId, goodPath: string, goodEntry?: string): Promise<void> {
    const passingRun = await this.passingRun({ path: goodPath, entry: goodEntry })
    await (await editionOf(this.#log(id))).compareWith(passingRun)
  }

  /** Takes a log as far as a goal, lends it out, and closes it. Its file is not watched. */
  async withLog<Result>(request: OpenRequest, goal: Goal, borrow: (log: OpenLog) => Promise<Result>): Promise<Result> {
    const log = new OpenLog(LENT_LOG_ID, request, goal, this.#services, this.#events)
    try {
      await log.settled()
      return await borrow(log)
    } finally {
      await log.close()
    }
  }

  passingRun(request: OpenRequest): Promise<PassingRun> {
    return this.withLog(request, 'verdict', async (log) => {
      const { text, pool, closed } = await editionOf(log)
      return { path: request.path, environment: log.state.environment, seen: await rememberLines(text, pool, closed) }
    })
  }

  async entries(path: string): Promise<Entry[] | undefined> {
    return listEntries(path, { maxBytes: await this.#services.maxBytes() })
  }

  async rehearse(path: string): Promise<void> {
    await this.entries(path)
    await this.withLog({ path, once: true }, 'verdict', async (log) =>
      log.edition?.view.rows({ line: 1 }, REHEARSED_ROWS),
    )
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
    await this.#services.pool.dispose()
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

async function callArea(log: OpenLog, name: Area, method: string, args: unknown[]): Promise<unknown> {
  const area = await AREAS[name](log)
  const member: unknown = Reflect.get(area, method)
  if (typeof member !== 'function') throw new TypeError(`There is no call ${name}.${method}`)
  return Reflect.apply(member, area, args)
}
