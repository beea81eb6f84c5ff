import { basename } from 'node:path'
import { z } from 'zod'
import type { RecentFile } from '../../shared/app.ts'
import { StoredFile } from './stored-file.ts'

const MAX_RECENT_FILES = 15

const file = new StoredFile('recent.json', z.object({ paths: z.array(z.string()) }), { paths: [] })

/** The newest first. */
export async function readRecentFiles(): Promise<RecentFile[]> {
  const { paths } = await file.read()
  return paths.map((path) => ({ path, name: basename(path) }))
}

export async function addRecentFile(path: string): Promise<void> {
  await file.update(({ paths }) => ({ paths: [...new Set([path, ...paths])].slice(0, MAX_RECENT_FILES) }))
}

export async function clearRecentFiles(): Promise<void> {
  await file.update(() => ({ paths: [] }))
}
