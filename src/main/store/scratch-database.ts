import Database from 'better-sqlite3'

const PAGE_CACHE_KB = 8 * 1024

/**
 * SQLite's temporary database. It stays in memory while it is small, then moves to a file that has no name:
 * no other process can see it half written, and nothing is left of it after a kill.
 */
export function openScratchDatabase(): Database.Database {
  const db = new Database('')
  db.pragma(`cache_size = -${PAGE_CACHE_KB}`)
  return db
}
