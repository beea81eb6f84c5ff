/** A paste or a pipe has no file of its own, so it gets a private one for as long as it has a tab. */

import { mkdirSync, writeFileSync } from 'node:fs'
import { readdir, rm, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { dataFolder } from '../home.ts'

const ORPHAN_AGE_MS = 24 * 60 * 60 * 1000

const folder = (): string => join(dataFolder(), 'unsaved')

/** Makes an empty file. It is synchronous, because a second launch must name its pipe before Electron is ready. */
export function createUnsavedLog(): string {
  const path = join(folder(), `${crypto.randomUUID()}.log`)
  mkdirSync(folder(), { recursive: true, mode: 0o700 })
  writeFileSync(path, '', { mode: 0o600, flag: 'wx' })
  return path
}

export function isUnsavedLog(path: string): boolean {
  return dirname(path) === folder()
}

/** Leaves any other file alone. */
export async function discardIfUnsaved(path: string): Promise<void> {
  if (isUnsavedLog(path)) await rm(path, { force: true })
}

/** Removes what a crash left without a tab. A young file may be a pipe on its way to one. */
export async function discardOrphans(pathsInUse: string[]): Promise<void> {
  for (const name of await readdir(folder()).catch(() => [])) {
    const path = join(folder(), name)
    if (!pathsInUse.includes(path) && Date.now() - (await stat(path)).mtimeMs > ORPHAN_AGE_MS) await rm(path)
  }
}
