import { launch } from '../bin/launcher/launch.js'
import { reportFailure } from '../bin/launcher/processes.js'
import { setUp } from './setup/set-up.js'

async function start() {
  await setUp()
  // npm runs scripts in the project's root, but the user named files from where they stood.
  process.chdir(process.env.INIT_CWD ?? '.')
  await launch(process.argv.slice(2))
}

await start().catch(reportFailure)
