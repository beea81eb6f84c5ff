/** `npm test` runs every check but `install`. `npm test -- unit store` runs one, and passes it the rest. */

import { exitCodeOf, reportFailure, run } from '../bin/launcher/processes.js'
import { ensureBuild } from './setup/build.js'
import { onDisplay, onRecentNode } from './setup/runners.js'
import { setUpTools } from './setup/set-up.js'
import { toolPath } from './setup/tools.js'

const node = process.execPath

/** @param {string[]} args */
async function playwright(args) {
  await ensureBuild()
  // Playwright sets FORCE_COLOR, and with both set, Node warns on the standard error that tests read.
  delete process.env.NO_COLOR
  return exitCodeOf(...onDisplay(node, [toolPath('@playwright/test', 'playwright'), 'test', ...args]))
}

/** @type {Record<string, (args: string[], electron: string) => Promise<number>>} */
const CHECKS = {
  format: (args) => exitCodeOf(node, [toolPath('prettier'), '--check', ...(args.length > 0 ? args : ['.'])]),
  lint: (args) => exitCodeOf(node, [toolPath('oxlint'), '--type-aware', '--deny-warnings', ...args]),
  types: (args) => exitCodeOf(node, [toolPath('typescript', 'tsc'), ...args]),
  unit: (args, electron) => exitCodeOf(...onRecentNode(electron, [toolPath('vitest'), 'run', ...args])),
  e2e: (args) => playwright([...args, '--project=app']),
  // It takes minutes and needs the npm registry, so it runs only when named.
  install: async (args) => {
    await run(node, ['scripts/package.js'])
    return playwright([...args, '--project=install'])
  },
}

/** @param {string[]} commandLine */
async function test([only, ...args]) {
  const chosen = Object.entries(CHECKS).filter(([name]) => (only === undefined ? name !== 'install' : name === only))
  if (chosen.length === 0) throw new Error(`no check is called ${only}. There are: ${Object.keys(CHECKS).join(', ')}`)
  const electron = await setUpTools()
  const failed = []
  for (const [name, check] of chosen) {
    console.log(`\n── ${name}`)
    if ((await check(args, electron)) !== 0) failed.push(name)
  }
  if (failed.length === 0) return
  console.error(`\nFailed: ${failed.join(', ')}`)
  process.exitCode = 1
}

await test(process.argv.slice(2)).catch(reportFailure)
