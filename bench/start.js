/** Sets up, then runs the benchmark on a virtual display and on Electron's Node, which reads TypeScript. */

import { join } from 'node:path'
import { exitCodeOf, reportFailure } from '../bin/launcher/processes.js'
import { onDisplay } from '../scripts/setup/runners.js'
import { setUp } from '../scripts/setup/set-up.js'

async function start() {
  const main = join(import.meta.dirname, 'main.ts')
  const [program, args, { env = process.env }] = onDisplay(await setUp(), [main, ...process.argv.slice(2)])
  process.exitCode = await exitCodeOf(program, args, {
    env: { ...env, ELECTRON_RUN_AS_NODE: '1' },
    // npm runs scripts in the project's root, but the user named files from where they stood.
    cwd: process.env.INIT_CWD,
  })
}

await start().catch(reportFailure)
