import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test as base } from 'vitest'

export const test = base.extend<{ folder: string; path: string }>({
  // oxlint-disable-next-line no-empty-pattern -- Vitest reads a fixture's needs from this pattern.
  async folder({}, use) {
    const folder = await mkdtemp(join(tmpdir(), 'faultline-bench-'))
    await use(folder)
    await rm(folder, { recursive: true })
  },
  path: ({ folder }, use) => use(join(folder, 'build.log')),
})
