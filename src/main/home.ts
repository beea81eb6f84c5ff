import { join, resolve } from 'node:path'
import envPaths from 'env-paths'

function folder(kind: 'cache' | 'data'): string {
  const home = process.env.FAULTLINE_HOME
  return home ? resolve(home, kind) : envPaths('faultline', { suffix: '' })[kind]
}

/** Indexes and decoded copies: all that can be made again. */
export function cacheFolder(): string {
  return join(folder('cache'), 'logs')
}

/** What the user stored. Clearing the cache never touches it. */
export function dataFolder(): string {
  return folder('data')
}

export function rulesPath(): string {
  return join(dataFolder(), 'rules.json')
}
