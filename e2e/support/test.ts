import { mkdir, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { test as base, expect } from '@playwright/test'
import { App, type LaunchOptions } from './app.ts'

interface Fixtures {
  /** A folder for this test alone. */
  scratch: string
  /** FAULTLINE_HOME, the same for each launch within a test. */
  home: string
  /** Writes a file into `scratch`, and answers with its path. */
  writeLog: (name: string, content: string | Uint8Array) => Promise<string>
  launch: (options?: Partial<LaunchOptions>) => Promise<App>
  /** The app, launched with no file. */
  app: App
}

export const test = base.extend<Fixtures>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async scratch({}, use) {
    const scratch = await realpath(await mkdtemp(join(tmpdir(), 'faultline-e2e-')))
    await use(scratch)
    await rm(scratch, { recursive: true, force: true, maxRetries: 5 })
  },

  home: ({ scratch }, use) => use(join(scratch, 'home')),

  writeLog: ({ scratch }, use) =>
    use(async (name, content) => {
      const path = join(scratch, name)
      await mkdir(dirname(path), { recursive: true })
      await writeFile(path, content)
      return path
    }),

  async launch({ home }, use, testInfo) {
    const apps: App[] = []
    await use(async (options) => {
      const app = await App.launch({ home, ...options })
      apps.push(app)
      return app
    })
    for (const [index, app] of apps.entries()) {
      if (testInfo.status !== testInfo.expectedStatus) {
        await app.page.screenshot({ path: testInfo.outputPath(`window-${index}.png`), timeout: 5_000 }).catch(() => {})
      }
      await app.close()
    }
    expect(apps.flatMap((app) => app.pageErrors)).toEqual([])
  },

  app: async ({ launch }, use) => use(await launch()),
})

export { expect }
