import { existsSync } from 'node:fs'
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises'
import { join } from 'node:path'
import envPaths from 'env-paths'
import { CONDA_ELECTRON_VERSION, fetchCondaElectron } from './conda-electron.js'
import { manifest } from './manifest.js'
import { messageOf } from './processes.js'

/** @typedef {{ version: string, origin: string, fetch: (target: string, scratch: string) => Promise<void> }} Runtime */

/** @type {Partial<Record<NodeJS.Platform, string>>} */
const EXECUTABLES = { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' }
const EXECUTABLE = EXECUTABLES[process.platform] ?? 'electron'

/**
 * @param {string} target
 * @param {string} scratch
 */
async function fetchRelease(target, scratch) {
  const { download, initializeProxy } = await import('@electron/get')
  const { extract } = await import('@electron-internal/extract-zip')
  if (process.env.HTTPS_PROXY || process.env.https_proxy) initializeProxy()
  await extract(await download(manifest.devDependencies.electron, { cacheRoot: scratch }), { dir: target })
}

/** @returns {Runtime[]} In order of preference. */
const runtimes = () => [
  { version: manifest.devDependencies.electron, origin: 'its own release', fetch: fetchRelease },
  { version: CONDA_ELECTRON_VERSION, origin: 'conda-forge', fetch: fetchCondaElectron },
]

// FAULTLINE_HOME does not move this: it is part of the installation, and a scratch home should not fetch it again.
const runtimesFolder = () => join(envPaths('faultline', { suffix: '' }).cache, 'electron')
const folderOf = (/** @type {Runtime} */ { version }) => join(runtimesFolder(), `${version}-${process.arch}`)

/**
 * The folder appears whole or not at all, so an interrupted fetch is never mistaken for a runtime.
 * @param {Runtime} runtime
 */
async function install(runtime) {
  await mkdir(runtimesFolder(), { recursive: true, mode: 0o700 })
  const scratch = await mkdtemp(join(runtimesFolder(), 'fetching-'))
  try {
    await runtime.fetch(join(scratch, 'runtime'), scratch)
    // Another process may have been quicker.
    if (!existsSync(folderOf(runtime))) await rename(join(scratch, 'runtime'), folderOf(runtime))
  } finally {
    await rm(scratch, { recursive: true, force: true })
  }
}

/** The path of an Electron that is already here. */
export function findElectron() {
  if (process.env.FAULTLINE_ELECTRON) return process.env.FAULTLINE_ELECTRON
  return runtimes()
    .map((runtime) => join(folderOf(runtime), EXECUTABLE))
    .find((path) => existsSync(path))
}

/** The path of Electron, which is fetched into the user's cache the first time. */
export async function ensureElectron() {
  const found = findElectron()
  if (found) return found
  for (const runtime of runtimes()) {
    console.error(`Fetching Electron ${runtime.version} from ${runtime.origin}…`)
    try {
      await install(runtime)
      return join(folderOf(runtime), EXECUTABLE)
    } catch (error) {
      console.error(`  That failed: ${messageOf(error)}`)
    }
  }
  throw new Error('cannot get Electron. Set ELECTRON_MIRROR, install micromamba, or name one in FAULTLINE_ELECTRON.')
}
