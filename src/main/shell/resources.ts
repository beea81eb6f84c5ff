import { join } from 'node:path'
import { app } from 'electron'

/** A file of resources/. Packaging keeps these outside the archive, where the engine can read them by position. */
export function resourcePath(name: 'example.log' | 'icon.png'): string {
  return app.isPackaged ? join(process.resourcesPath, name) : join(import.meta.dirname, '../../resources', name)
}
