import { readFileSync } from 'node:fs'
import { join } from 'node:path'

/** The checkout, the installed package or the packaged app's archive. */
export const ROOT = join(import.meta.dirname, '../..')

// Node 20 warns of a JSON import on every run.
/** @type {unknown} */
const parsed = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'))

export const manifest = /** @type {typeof import('../../package.json')} */ (parsed)
