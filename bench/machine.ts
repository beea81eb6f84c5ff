import { availableParallelism, cpus, loadavg, totalmem, type, release } from 'node:os'
import { findElectron } from '../bin/launcher/electron.js'
import { formatBytes, plural } from '../src/shared/format.ts'
import { run } from './programs.ts'

async function versionOf(program: string, args: string[], env?: NodeJS.ProcessEnv): Promise<string> {
  const { output } = await run(program, args, env)
  return /\d+(\.\d+)+/.exec(output)?.[0] ?? 'of unknown version'
}

export async function describeMachine(): Promise<string> {
  const hardware = [cpus()[0]?.model, plural(availableParallelism(), 'core'), `${formatBytes(totalmem())} of memory`]
  const software = [
    `Node ${await versionOf('node', ['-v'])}`,
    `Electron ${await versionOf(findElectron()!, ['-p', 'process.versions.electron'], { ELECTRON_RUN_AS_NODE: '1' })}`,
    `lnav ${await versionOf('lnav', ['-V'])}`,
    `ripgrep ${await versionOf('rg', ['-V'])}`,
  ]
  const system = `${type()} ${release()}, load ${loadavg()[0]?.toFixed(1)} at the start`
  return `${hardware.join(', ')}; ${system}\n${software.join(', ')}`
}
