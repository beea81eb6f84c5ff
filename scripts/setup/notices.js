import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from '../../bin/launcher/manifest.js'
import { readJson } from './tools.js'

/** @typedef {{ name: string, version: string, license?: string, dependencies?: Record<string, string> }} Package */

const IMPORTED_PACKAGE = /\b(?:from|import)\s*\(?(?:url\()?['"]((?:@[\w.-]+\/)?\w[\w.-]*)(?=[/'"])/g
const SHIPPED_SOURCE = /^(?!.*(?:\.test\.|[\\/]testing[\\/])).*\.(?:tsx?|css)$/
const NOTICE_FILE = /^(?:licen[cs]e|notice|copying|thirdpartynotices)/i

/** Electron carries its own notices. */
function importedPackages() {
  const sources = readdirSync(join(ROOT, 'src'), { recursive: true, encoding: 'utf8' })
  const text = sources
    .filter((path) => SHIPPED_SOURCE.test(path))
    .map((path) => readFileSync(join(ROOT, 'src', path), 'utf8'))
  return [...text.join('\n').matchAll(IMPORTED_PACKAGE)]
    .map((match) => String(match[1]))
    .filter((name) => name !== 'electron')
}

/**
 * Adds a package and all that it depends on, by folder.
 * @param {string} name
 * @param {string} importer
 * @param {Map<string, Package>} found
 */
function collect(name, importer, found) {
  const folder = [importer, ROOT].map((base) => join(base, 'node_modules', name)).find((path) => existsSync(path))
  if (!folder || found.has(folder) || name.startsWith('@types/')) return
  const manifest = /** @type {Package} */ (readJson(join(folder, 'package.json')))
  found.set(folder, manifest)
  for (const dependency of Object.keys(manifest.dependencies ?? {})) collect(dependency, folder, found)
}

/** @param {[folder: string, manifest: Package]} entry */
function noticeOf([folder, { name, version, license }]) {
  const files = readdirSync(folder).filter((file) => NOTICE_FILE.test(file))
  const texts = files.map((file) => `~~~~text\n${readFileSync(join(folder, file), 'utf8').trim()}\n~~~~\n`)
  return [`## ${name} ${version} (${license ?? 'see below'})\n`, ...texts].join('\n')
}

/** Writes the project's notices, followed by the licence of each package that the source imports. */
export function writeNotices() {
  /** @type {Map<string, Package>} */
  const found = new Map()
  for (const name of importedPackages()) collect(name, ROOT, found)
  const notices = [...found].map(noticeOf).sort()
  const introduction = readFileSync(join(ROOT, 'THIRD-PARTY-NOTICES.md'), 'utf8')
  writeFileSync(join(ROOT, 'out/THIRD-PARTY-NOTICES.md'), [introduction, ...notices].join('\n'))
}
