import { createWriteStream, existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { setTimeout } from 'node:timers/promises'
import { app, dialog } from 'electron'
import { messageOf } from '../../shared/message-of.ts'
import { dataFolder } from '../home.ts'
import { createUnsavedLog } from '../user-data/unsaved-logs.ts'
import { fileOf, operandsOf, packLaunch, STANDARD_INPUT, unpackLaunch, type Launch } from './launch.ts'
import { DEV_SERVER, registerPageScheme, servePage } from './page.ts'
import { resourcePath } from './resources.ts'
import { confine } from './security.ts'
import { Shell } from './shell.ts'

/** How long quitting waits for an engine that is deep in work. Its index is rebuilt if it was cut short. */
const STOP_LIMIT_MS = 5_000

/** conda-forge's Electron has this library in place of Chromium's own, so its GPU process only starts to fail. */
function skipUnusableGpu(): void {
  if (existsSync(join(dirname(process.execPath), 'libGLESv2.so.2'))) app.disableHardwareAcceleration()
}

function readLaunch(): Launch {
  // Run from a checkout, Electron's first operand is the app itself.
  const operands = operandsOf(process.argv.slice(1)).slice(process.defaultApp ? 1 : 0)
  const folder = process.cwd()
  const files = operands.filter((operand) => operand !== STANDARD_INPUT).map((operand) => fileOf(operand, folder))
  if (!operands.includes(STANDARD_INPUT)) return { files }
  return { files, pipe: { path: createUnsavedLog(), folder, ended: false } }
}

/** Copies standard input to its file, and answers with the launch that tells the window that it has ended. */
async function drain({ pipe }: Launch): Promise<Launch | undefined> {
  if (!pipe) return undefined
  await pipeline(process.stdin, createWriteStream(pipe.path)).catch((error: unknown) => {
    console.error(`faultline: cannot keep standard input: ${messageOf(error)}`)
  })
  return { files: [], pipe: { ...pipe, ended: true } }
}

async function startShell(): Promise<Shell> {
  await app.whenReady()
  servePage()
  // The first atomic write replaces Electron's own handlers with ones that end the process on the spot.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => app.quit())
  app.setAboutPanelOptions({
    applicationName: app.name,
    applicationVersion: app.getVersion(),
    copyright: 'MIT licence',
    iconPath: resourcePath('icon.png'),
  })
  return Shell.start()
}

async function runFirstInstance(launch: Launch): Promise<void> {
  const started = startShell()
  const open = (launch?: Launch): void => void started.then((shell) => launch && shell.launch(launch))
  const drained = drain(launch)
  open(launch)
  void drained.then(open)
  app.on('second-instance', (_event, _argv, _folder, data) => open(unpackLaunch(data)))
  app.on('open-file', (event, path) => {
    event.preventDefault()
    open({ files: [{ path }] })
  })

  const shell = await started
  await new Promise<void>((resolve) => {
    app.on('will-quit', (event) => {
      event.preventDefault()
      resolve()
    })
  })
  await Promise.race([shell.stop(), setTimeout(STOP_LIMIT_MS)])
  app.releaseSingleInstanceLock()
  // Closing the pipe would kill the build that writes to it.
  await drained
}

/** Asking for the lock has handed the launch to the first instance. Only a pipe is left to see to. */
async function runLaterInstance(launch: Launch): Promise<void> {
  const ended = await drain(launch)
  if (ended) app.requestSingleInstanceLock(packLaunch(ended))
}

export async function run(): Promise<void> {
  try {
    // The lock lives in this folder, so each FAULTLINE_HOME has a window of its own.
    app.setPath('userData', join(dataFolder(), 'chromium'))
    registerPageScheme()
    confine()
    skipUnusableGpu()
    const launch = readLaunch()
    // In development, a restart must not hand over to the instance that it replaces.
    const isFirst = Boolean(DEV_SERVER) || app.requestSingleInstanceLock(packLaunch(launch))
    await (isFirst ? runFirstInstance(launch) : runLaterInstance(launch))
    app.exit(0)
  } catch (error) {
    dialog.showErrorBox('Faultline cannot start', messageOf(error))
    app.exit(2)
  }
}
