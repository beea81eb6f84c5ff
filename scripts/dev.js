/** Runs the app from source: the page reloads on a change, and the app restarts on one in main. */

import { resolve } from 'node:path'
import { exitCodeOf, reportFailure } from '../bin/launcher/processes.js'
import { hasDisplay, isRoot } from '../bin/launcher/system.js'
import { forgetBuild } from './setup/build.js'
import { setUpTools } from './setup/set-up.js'
import { toolPath } from './setup/tools.js'

async function develop() {
  const env = { ...process.env, ELECTRON_EXEC_PATH: await setUpTools(), ELECTRON_RUN_AS_NODE: undefined }
  if (!hasDisplay()) throw new Error('there is no display to open a window on')
  const files = process.argv.slice(2).map((file) => resolve(process.env.INIT_CWD ?? '.', file))
  const args = ['dev', '--watch', ...(isRoot() ? ['--noSandbox'] : []), '--', ...files]
  forgetBuild()
  process.exitCode = await exitCodeOf(process.execPath, [toolPath('electron-vite'), ...args], { env })
}

await develop().catch(reportFailure)
