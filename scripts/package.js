/** Packages the app for this system into dist/: on Linux as a folder, a tarball and a .deb. */

import { readFile, rename, rm } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { manifest, ROOT } from '../bin/launcher/manifest.js'
import { reportFailure, run } from '../bin/launcher/processes.js'
import { buildDebianPackage } from './package/debian.js'
import { setUp } from './setup/set-up.js'
import { isOnPath, toolPath } from './setup/tools.js'

const DIST = join(ROOT, 'dist')

/** @param {string[]} options */
function electronBuilder(...options) {
  return run(process.execPath, [toolPath('electron-builder'), ...options], { cwd: ROOT })
}

/** @param {string} runtime The folder of the Electron that the tests ran on. */
async function packageForLinux(runtime) {
  const version = (await readFile(join(runtime, 'version'), 'utf8')).trim()
  await electronBuilder('--linux', `--config.electronDist=${runtime}`, `--config.electronVersion=${version}`)
  const unpacked = process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`
  const name = `faultline-${manifest.version}-linux-${process.arch}`
  await rename(join(DIST, unpacked), join(DIST, name))
  await run('chmod', ['-R', 'u=rwX,go=rX', name], { cwd: DIST })
  await Promise.all([
    run('tar', ['--owner=0', '--group=0', '-czf', `${name}.tar.gz`, name], { cwd: DIST }),
    isOnPath('dpkg-deb') ? buildDebianPackage(join(DIST, name), DIST) : console.error('No dpkg-deb, so no .deb.'),
  ])
}

async function packageApp() {
  const electron = await setUp()
  await rm(DIST, { recursive: true, force: true })
  await (process.platform === 'linux' ? packageForLinux(dirname(electron)) : electronBuilder())
  console.error(`The packages are in ${DIST}`)
}

await packageApp().catch(reportFailure)
