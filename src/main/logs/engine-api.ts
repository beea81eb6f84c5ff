import type { CacheListing, LogId, LogState } from '../../shared/log.ts'
import type { SearchState } from '../../shared/search.ts'
import type { Entry } from '../../shared/source.ts'

export interface EngineOptions {
  cacheFolder: string
  rulesPath: string
  /** Results are the same at any size, which tests show with tiny ones. */
  blockBytes?: number
  /** The most that a log may unpack to, in place of the user's setting. */
  maxBytes?: number
  /** The pool's workers give way to a window that has something to draw. */
  inBackground?: boolean
}

export interface OpenRequest {
  path: string
  /** The log to take out of an archive or a folder. */
  entry?: string
  /** What to call the log, where its file's name would say nothing: a paste, a pipe. */
  name?: string
  /** The file is still being written, and may be empty so far. */
  follow?: boolean
  /** The path is a pipe: it can be read only once, and nothing of it stays in the cache. */
  once?: boolean
}

export interface EngineEvents {
  logState(state: LogState): void
  searchState(id: LogId, state: SearchState): void
}

export type Area = 'log' | 'search' | 'view' | 'report'

/** All that the shell asks of the engine. Arguments and results are plain data, so they can cross threads. */
export interface EngineApi {
  /** Answers at once. What follows, a file that cannot be read included, arrives as `logState` events. */
  open(id: LogId, request: OpenRequest): Promise<LogState>
  close(id: LogId): Promise<void>
  /** Calls a method of one of a log's areas. */
  call(id: LogId, area: Area, method: string, args: unknown[]): Promise<unknown>
  /** Resolves once the log's state has its `comparison`. */
  compare(id: LogId, goodPath: string, goodEntry?: string): Promise<void>
  /** The logs in an archive or a folder, failed ones first. Nothing for any other file. */
  entries(path: string): Promise<Entry[] | undefined>
  /** Reads a small log and forgets it, so that the user's first finds everything loaded and compiled. */
  rehearse(path: string): Promise<void>
  listCache(): Promise<CacheListing>
  /** Removes all that is not in use, and lists what is left. */
  clearCache(): Promise<CacheListing>
  dispose(): Promise<void>
}
