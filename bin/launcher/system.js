/** What Electron needs of the machine. */

import { spawnSync } from 'node:child_process'

/** Newer Debian and Ubuntu releases renamed two of them. */
export const LIBRARY_PACKAGES = ['libgtk-3-0t64 | libgtk-3-0', 'libasound2t64 | libasound2', 'libnss3', 'libgbm1']

export const isRoot = () => process.getuid?.() === 0

export function hasDisplay() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
}

/** Chromium refuses to start its sandbox as root. Everyone else keeps it. */
export function sandboxFlags() {
  return isRoot() ? ['--no-sandbox'] : []
}

/**
 * @param {string} executable
 * @returns {string[]}
 */
export function missingLibraries(executable) {
  if (process.platform !== 'linux') return []
  const { stdout, error } = spawnSync('ldd', [executable], { encoding: 'utf8' })
  return error ? [] : [...new Set(stdout.match(/\S+(?= => not found)/g))]
}

/** @param {string[]} packages */
export function installCommand(packages) {
  const sudo = isRoot() ? '' : 'sudo '
  const quoted = packages.map((name) => (name.includes(' ') ? `'${name}'` : name))
  return `${sudo}apt-get update && ${sudo}apt-get satisfy ${quoted.join(' ')}`
}

/** @param {string} executable */
export function requireLibraries(executable) {
  const [first, ...others] = missingLibraries(executable)
  if (!first) return
  const missing = others.length > 0 ? `${first} and ${others.length} more libraries` : first
  throw new Error(`Electron needs ${missing}. On Debian or Ubuntu, run:\n  ${installCommand(LIBRARY_PACKAGES)}`)
}
