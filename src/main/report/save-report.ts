import { stat, writeFile } from 'node:fs/promises'
import writeFileAtomic from 'write-file-atomic'
import { InputError } from '../../shared/input-error.ts'
import { explainAs } from '../source/file-errors.ts'

const statsOf = (path: string) => stat(path, { bigint: true }).catch(() => undefined)

/** Compares the files, not their paths, so that no link or spelling gets past. */
export async function refuseToOverwrite(targetPath: string, logPath: string): Promise<void> {
  const [target, log] = await Promise.all([statsOf(targetPath), statsOf(logPath)])
  if (target?.isFile() && target.dev === log?.dev && target.ino === log.ino) {
    throw new InputError(`${targetPath} is the log itself: choose another name`)
  }
}

/** The file is either the whole report or what it was before. */
export async function saveReport(targetPath: string, text: string, logPath: string): Promise<void> {
  await refuseToOverwrite(targetPath, logPath)
  // Renaming over /dev/stdout or a pipe would replace it.
  const isReplaceable = (await statsOf(targetPath))?.isFile() ?? true
  const saving = isReplaceable ? writeFileAtomic(targetPath, text) : writeFile(targetPath, text)
  await saving.catch(explainAs(`Cannot save ${targetPath}`))
}
