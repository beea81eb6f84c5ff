import { realpath, stat, writeFile } from 'node:fs/promises'
import { join, sep } from 'node:path'
import writeFileAtomic from 'write-file-atomic'
import { InputError } from '../../shared/input-error.ts'
import { explainAs } from '../source/file-errors.ts'

const statsOf = (path: string) => stat(path, { bigint: true }).catch(() => undefined)

/** Compares the files, not their paths, so that no link or spelling gets past. */
export async function refuseToOverwrite(targetPath: string, logPath: string, entry?: string): Promise<void> {
  const [target, log] = await Promise.all([statsOf(targetPath), statsOf(logPath)])
  if (!target?.isFile() || !log) return
  if (target.dev === log.dev && target.ino === log.ino) {
    throw new InputError(`${targetPath} is the log itself: choose another name`)
  }
  if (!log.isDirectory()) return
  if (entry !== undefined) return refuseToOverwrite(targetPath, join(logPath, entry))
  // With no entry named, any file of the folder may be the log.
  if ((await realpath(targetPath)).startsWith((await realpath(logPath)) + sep)) {
    throw new InputError(`${targetPath} is a file of the folder that was opened: choose another name`)
  }
}

/** The file is either the whole report or what it was before. */
export async function saveReport(targetPath: string, text: string, logPath: string, entry?: string): Promise<void> {
  await refuseToOverwrite(targetPath, logPath, entry)
  // Renaming over /dev/stdout or a pipe would replace it.
  const isReplaceable = (await statsOf(targetPath))?.isFile() ?? true
  const saving = isReplaceable ? writeFileAtomic(targetPath, text) : writeFile(targetPath, text)
  await saving.catch(explainAs(`Cannot save ${targetPath}`))
}
