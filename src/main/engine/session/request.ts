import type { TabId } from '../../../shared/job-tab.ts'
import type { LogId, LogState } from '../../../shared/log.ts'
import type { SearchState } from '../../../shared/search.ts'
import type { Stage } from '../../source/source.ts'

export interface OpenRequest {
  path: string
  /** The log to take out of an archive or a folder. */
  entry?: string
  /** What the log is written in, if not UTF-8. */
  encoding?: string
  /** What to call the log, where its file's name would say nothing: a paste, a pipe. */
  name?: string
  /** The log starts out followed: its file is still being written, and may be empty so far. */
  follow?: boolean
  /** Someone looks at it while it is read, so its scrollbar and a provisional cause come first. */
  isShown?: boolean
  /** The path is a pipe: it can be read only once, and nothing of it stays in the cache. */
  once?: boolean
  /** The log's bytes, where `findLogs` has unpacked them already. */
  unpacked?: Stage
}

/** What an open log tells whoever opened it. */
export interface EngineEvents {
  logState(state: LogState): void
  searchState(id: LogId, state: SearchState): void
  jobProgress?(id: TabId, logsRead: number): void
}
