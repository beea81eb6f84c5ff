import { execFileSync } from 'node:child_process'
import { chmod, cp, mkdir, rm, symlink, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { manifest, ROOT } from '../../bin/launcher/manifest.js'
import { run } from '../../bin/launcher/processes.js'
import { LIBRARY_PACKAGES } from '../../bin/launcher/system.js'

const SHARED_FILES = {
  'usr/share/applications/faultline.desktop': 'resources/linux/faultline.desktop',
  'usr/share/icons/hicolor/512x512/apps/faultline.png': 'resources/icon.png',
  'usr/share/icons/hicolor/scalable/apps/faultline.svg': 'resources/icon.svg',
  'usr/share/doc/faultline/copyright': 'LICENSE',
}

const architecture = () => (process.arch === 'x64' ? 'amd64' : process.arch)

const debianName = () => `faultline_${manifest.version}_${architecture()}.deb`

/** @param {string} tree */
function control(tree) {
  const kibibytes = parseInt(execFileSync('du', ['-sk', tree], { encoding: 'utf8' }))
  return `Package: faultline
Version: ${manifest.version}
Architecture: ${architecture()}
Maintainer: ${manifest.author}
Installed-Size: ${kibibytes}
Depends: ${LIBRARY_PACKAGES.join(', ')}
Section: devel
Priority: optional
Description: offline viewer for huge build logs
 Opens gigabytes of compiler and CI output, lands on the line that broke the
 build, and exports a trimmed report.
`
}

/** @param {string} path */
async function withFolder(path) {
  await mkdir(dirname(path), { recursive: true })
  return path
}

/**
 * @param {string} appFolder
 * @param {string} outputFolder
 */
export async function buildDebianPackage(appFolder, outputFolder) {
  const tree = join(outputFolder, 'debian')
  await cp(appFolder, join(tree, 'opt/faultline'), { recursive: true })
  for (const [target, source] of Object.entries(SHARED_FILES)) await cp(join(ROOT, source), join(tree, target))
  await symlink('../../opt/faultline/faultline', await withFolder(join(tree, 'usr/bin/faultline')))
  await writeFile(await withFolder(join(tree, 'DEBIAN/control')), control(tree))
  await run('chmod', ['-R', 'u=rwX,go=rX', tree])
  // Where user namespaces are restricted, as on Ubuntu 24.04, Chromium sandboxes itself through this helper.
  await chmod(join(tree, 'opt/faultline/chrome-sandbox'), 0o4755)
  await run('dpkg-deb', ['--root-owner-group', '-Zxz', '-z1', '--build', tree, join(outputFolder, debianName())])
  await rm(tree, { recursive: true })
}
