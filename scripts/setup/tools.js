import { existsSync, readFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { ROOT } from '../../bin/launcher/manifest.js'

/** Runs in the checkout, and prints to standard error, so that `npm start -- explain --json` stays JSON. */
export const QUIETLY = /** @type {import('node:child_process').SpawnOptions} */ ({ cwd: ROOT, stdio: ['ignore', 2, 2] })

/**
 * @param {string} path
 * @returns {unknown}
 */
export function readJson(path) {
  return JSON.parse(readFileSync(path, 'utf8'))
}

/**
 * The script behind one of a package's commands, for a Node of our choosing to run.
 * @param {string} name
 */
export function toolPath(name, command = name) {
  const path = join(ROOT, 'node_modules', name, 'package.json')
  const { bin } = /** @type {{ bin: string | Record<string, string> }} */ (readJson(path))
  return join(dirname(path), typeof bin === 'string' ? bin : String(bin[command]))
}

/** @param {string} program */
export function isOnPath(program) {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, program)))
}
