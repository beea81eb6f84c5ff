import { setTimeout } from 'node:timers/promises'
import Database from 'better-sqlite3'

const RETRY_MS = 10

function tryToLock(lock: Database.Database): boolean {
  try {
    lock.exec('BEGIN EXCLUSIVE')
    return true
  } catch (error) {
    if (error instanceof Database.SqliteError && error.code === 'SQLITE_BUSY') return false
    throw error
  }
}

/**
 * Runs `work` while no other process or thread holds the lock at `path`. The lock is an empty SQLite database,
 * because that is Node's one portable way to a lock that the kernel releases when its holder is killed.
 */
export async function withFileLock<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  const lock = new Database(path, { timeout: 0 })
  try {
    while (!tryToLock(lock)) await setTimeout(RETRY_MS)
    return await work()
  } finally {
    lock.close()
  }
}
