import { open, stat } from 'node:fs/promises'
import { basename } from 'node:path'
import { InputError } from '../../shared/input-error.ts'
import { explainAs } from './file-errors.ts'
import { identityOf } from './identity.ts'
import type { Source, SourceOptions } from './source.ts'

export async function openSource(path: string, options: SourceOptions): Promise<Source> {
  const stats = await stat(path, { bigint: true }).catch(explainAs(`Cannot read ${path}`))
  if (stats.isDirectory()) throw new InputError(`${path} is a folder`)
  if (stats.size === 0n && !options.growing) throw new InputError(`${path} is empty`)
  await (await open(path).catch(explainAs(`Cannot read ${path}`))).close()
  return {
    path,
    name: basename(path),
    bytes: Number(stats.size),
    identity: identityOf(stats),
    isCopy: false,
    notices: [],
  }
}
