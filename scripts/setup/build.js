import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from '../../bin/launcher/manifest.js'
import { run } from '../../bin/launcher/processes.js'
import { writeNotices } from './notices.js'
import { QUIETLY, toolPath } from './tools.js'

const STAMP = join(ROOT, 'out/.built-from')
const CONFIGURATION = [
  'electron.vite.config.ts',
  'package.json',
  'package-lock.json',
  'THIRD-PARTY-NOTICES.md',
  'tsconfig.json',
]

function hashOfSources() {
  const sources = readdirSync(join(ROOT, 'src'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.includes('.test.'))
    .map((entry) => join(entry.parentPath, entry.name))
  const hash = createHash('sha256')
  for (const path of [...sources.sort(), ...CONFIGURATION.map((name) => join(ROOT, name))]) {
    hash.update(path).update(readFileSync(path))
  }
  return hash.digest('hex')
}

/** Call before anything else writes to out/. */
export function forgetBuild() {
  rmSync(STAMP, { force: true })
}

export async function ensureBuild() {
  const hash = hashOfSources()
  if (existsSync(STAMP) && readFileSync(STAMP, 'utf8') === hash) return
  console.error('Building…')
  forgetBuild()
  await run(process.execPath, [toolPath('electron-vite'), 'build', '--logLevel', 'warn'], QUIETLY)
  writeNotices()
  writeFileSync(STAMP, hash)
}
