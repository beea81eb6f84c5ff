import { ensureBuild } from './build.js'
import { ensureDependencies } from './dependencies.js'
import { ensureSystemPackages } from './system-packages.js'

/** All that is needed to build and run. Each step is skipped once done. Answers with Electron's path. */
export async function setUpTools() {
  await ensureDependencies()
  // This module has dependencies of its own.
  const { ensureElectron } = await import('../../bin/launcher/electron.js')
  const electron = await ensureElectron()
  await ensureSystemPackages(electron)
  return electron
}

export async function setUp() {
  const electron = await setUpTools()
  await ensureBuild()
  return electron
}
