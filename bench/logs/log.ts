import { existsSync } from 'node:fs'
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'

/** The right answers, as far as whoever wrote the log knows them. */
export interface Facts {
  bytes: number
  lines: number
  causeLine?: number
  warnings?: number
  phases?: number
}

export interface Needle {
  /** A rare substring. */
  needle: string
  /** The first line that holds it. */
  needleLine: number
}

export type Log<Known extends Facts = Facts> = Known & { path: string }

export type SearchableLog = Log<Facts & Needle>

/** Writes a log unless an earlier run did. Its facts are saved last, so half a log is never taken for a whole one. */
export async function writtenOnce<Known extends Facts>(
  folder: string,
  name: string,
  write: (path: string) => Known | Promise<Known>,
): Promise<Log<Known>> {
  const path = join(folder, `${name}.log`)
  const factsPath = join(folder, `${name}.json`)
  if (!existsSync(path) || !existsSync(factsPath)) {
    console.error(`Writing ${path}…`)
    await mkdir(folder, { recursive: true })
    await rm(factsPath, { force: true })
    await writeFile(factsPath, JSON.stringify(await write(path)))
  }
  return { ...(JSON.parse(await readFile(factsPath, 'utf8')) as Known), path }
}
