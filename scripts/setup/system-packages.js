import { run } from '../../bin/launcher/processes.js'
import { hasDisplay, installCommand, isRoot, LIBRARY_PACKAGES, missingLibraries } from '../../bin/launcher/system.js'
import { isOnPath, QUIETLY } from './tools.js'

export const XVFB_PACKAGES = ['xvfb', 'xauth']

export const hasXvfb = () => ['xvfb-run', 'xauth'].every(isOnPath)

/** @param {string[]} packages */
async function installWithApt(packages) {
  console.error('Installing system packages…')
  const options = { ...QUIETLY, env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } }
  await run('apt-get', ['update', '-qq'], options)
  await run('apt-get', ['satisfy', '-qq', '--no-install-recommends', ...packages], options)
}

/**
 * Installs what Electron and the tests lack, or else prints the command that would.
 * @param {string} electron
 */
export async function ensureSystemPackages(electron) {
  const libraries = missingLibraries(electron).length > 0 ? LIBRARY_PACKAGES : []
  const packages = [...libraries, ...(hasDisplay() || hasXvfb() ? [] : XVFB_PACKAGES)]
  if (packages.length === 0) return
  if (isRoot() && isOnPath('apt-get')) return installWithApt(packages)
  console.error(`Some system packages are missing. On Debian or Ubuntu, run:\n  ${installCommand(packages)}`)
}
