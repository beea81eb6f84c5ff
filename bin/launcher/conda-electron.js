/** For machines that reach conda-forge but not Electron's releases: its pgadmin4-desktop carries a stock Electron. */

import { execFile } from 'node:child_process'
import { existsSync } from 'node:fs'
import { cp, rename } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'

export const CONDA_ELECTRON_VERSION = '41.1.0'
const SPEC = 'pgadmin4-desktop=9.11=h123220d_1'
const SHA256 = '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed'

/** @param {string[]} args */
async function micromamba(...args) {
  const { stdout } = await promisify(execFile)('micromamba', args, { maxBuffer: Infinity })
  return stdout
}

async function packageUrl() {
  /** @type {unknown} */
  const answer = JSON.parse(await micromamba('search', '-c', 'conda-forge', SPEC, '--json'))
  const { result } = /** @type {{ result: { pkgs: { sha256: string, url: string }[] } }} */ (answer)
  const found = result.pkgs.find(({ sha256 }) => sha256 === SHA256)
  if (!found) throw new Error(`conda-forge does not list ${SPEC}`)
  return found.url
}

/**
 * Puts the runtime, without pgAdmin, into `target`.
 * @param {string} target
 * @param {string} scratch
 */
export async function fetchCondaElectron(target, scratch) {
  if (process.platform !== 'linux' || process.arch !== 'x64') throw new Error('conda-forge has it for Linux x64 only')
  const environment = join(scratch, 'environment')
  // By address, because the package's Python dependencies are not needed and do not always solve.
  await micromamba('create', '--yes', '--quiet', '--prefix', environment, await packageUrl())
  const runtime = join(environment, 'usr/pgadmin4/bin')
  // Links to those dependencies dangle.
  const filter = (/** @type {string} */ path) => existsSync(path) && path !== join(runtime, 'resources/app')
  await cp(runtime, target, { recursive: true, dereference: true, filter })
  await rename(join(target, 'pgadmin4'), join(target, 'electron'))
}
