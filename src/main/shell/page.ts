import { readFile } from 'node:fs/promises'
import { extname, join, sep } from 'node:path'
import { app, protocol } from 'electron'

const SCHEME = 'faultline'
const PAGE_FOLDER = join(import.meta.dirname, '../renderer')
const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
}

export const DEV_SERVER = app.isPackaged ? undefined : process.env.ELECTRON_RENDERER_URL

/** A page under file:// could read any file, so ours has a scheme of its own, which serves the bundle alone. */
export const PAGE_URL = DEV_SERVER ? `${DEV_SERVER}/` : `${SCHEME}://app/index.html`

/** Call before the app is ready. */
export function registerPageScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }])
}

export function servePage(): void {
  protocol.handle(SCHEME, async ({ url }) => {
    const path = join(PAGE_FOLDER, new URL(url).pathname)
    const body = path.startsWith(PAGE_FOLDER + sep) && (await readFile(path).catch(() => undefined))
    if (!body) return new Response(null, { status: 404 })
    return new Response(body, {
      headers: { 'Content-Type': CONTENT_TYPES[extname(path)] ?? 'application/octet-stream' },
    })
  })
}
