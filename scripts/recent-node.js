/** `node scripts/recent-node.js SCRIPT.ts …` sets up, then runs a TypeScript script, even where Node is 20. */

import { exitCodeOf, reportFailure } from '../bin/launcher/processes.js'
import { onRecentNode } from './setup/runners.js'
import { setUp } from './setup/set-up.js'

try {
  process.exitCode = await exitCodeOf(...onRecentNode(await setUp(), process.argv.slice(2)))
} catch (error) {
  reportFailure(error)
}
