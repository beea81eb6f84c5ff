import { _electron, expect, type ElectronApplication, type Page } from '@playwright/test'
import { findElectron } from '../../bin/launcher/electron.js'
import { ROOT } from '../../bin/launcher/manifest.js'
import { sandboxFlags } from '../../bin/launcher/system.js'
import type { CommandId } from '../../src/shared/commands.ts'

export interface LaunchOptions {
  home: string
  /** `FILE` or `FILE:LINE`, as on the command line. */
  files?: string[]
  /** For Chromium. */
  switches?: string[]
  env?: Record<string, string>
  /** The executable of a packaged app, to run instead of the checkout. */
  packagedApp?: string
}

/** The real app, as built in out/, driven as a user would drive it. */
export class App {
  readonly electron: ElectronApplication
  readonly page: Page
  /** What the page threw and nobody caught. Any of it fails the test. */
  readonly pageErrors: Error[] = []

  static async launch({ home, files = [], switches = [], env, packagedApp }: LaunchOptions): Promise<App> {
    const executablePath = packagedApp ?? findElectron()
    if (!executablePath) throw new Error('Electron is not here yet: run `npm run setup`')
    const electron = await _electron.launch({
      executablePath,
      args: [...sandboxFlags(), ...switches, ...(packagedApp ? [] : [ROOT]), ...files],
      env: { ...(process.env as Record<string, string>), FAULTLINE_HOME: home, ...env },
      // Playwright would pin the light theme.
      colorScheme: null,
      timeout: 120_000,
    })
    const app = new App(electron, await electron.firstWindow({ timeout: 120_000 }))
    await expect(app.page.locator('#root > *').first()).toBeAttached({ timeout: 120_000 })
    return app
  }

  private constructor(electron: ElectronApplication, page: Page) {
    this.electron = electron
    this.page = page
    page.on('pageerror', (error) => this.pageErrors.push(error))
  }

  /** Drags files from outside, and holds them over the window until the answer is called. */
  async dragOver(...files: string[]): Promise<() => Promise<void>> {
    const session = await this.page.context().newCDPSession(this.page)
    const drag = { x: 450, y: 300, data: { items: [], files, dragOperationsMask: 1 } }
    await session.send('Input.dispatchDragEvent', { type: 'dragEnter', ...drag })
    await session.send('Input.dispatchDragEvent', { type: 'dragOver', ...drag })
    return async () => {
      await session.send('Input.dispatchDragEvent', { type: 'drop', ...drag })
      await session.detach()
    }
  }

  async drop(...files: string[]): Promise<void> {
    const release = await this.dragOver(...files)
    await release()
  }

  /** What the user will pick in open dialogs from now on. With no path, they cancel. */
  async answerOpenDialog(...paths: string[]): Promise<void> {
    await this.electron.evaluate(({ dialog }, filePaths) => {
      dialog.showOpenDialog = async () => ({ canceled: filePaths.length === 0, filePaths })
    }, paths)
  }

  /** The same for save dialogs. */
  async answerSaveDialog(path = ''): Promise<void> {
    await this.electron.evaluate(({ dialog }, filePath) => {
      dialog.showSaveDialog = async () => ({ canceled: filePath === '', filePath })
    }, path)
  }

  /** Clicks an item of the native menu, once it is enabled. */
  async chooseMenuItem(command: CommandId): Promise<void> {
    const click = (): Promise<boolean> =>
      this.electron.evaluate(({ Menu }, id) => {
        const item = Menu.getApplicationMenu()?.getMenuItemById(id)
        if (item?.enabled) item.click()
        return Boolean(item?.enabled)
      }, command)
    await expect.poll(click).toBe(true)
  }

  clipboard(): Promise<string> {
    return this.electron.evaluate(({ clipboard }) => clipboard.readText())
  }

  setClipboard(text: string): Promise<void> {
    return this.electron.evaluate(({ clipboard }, copied) => clipboard.writeText(copied), text)
  }

  /** Stands in for a change of the system's theme. */
  async setTheme(theme: 'light' | 'dark'): Promise<void> {
    await this.electron.evaluate(({ nativeTheme }, source) => void (nativeTheme.themeSource = source), theme)
    await this.page.waitForFunction((scheme) => matchMedia(`(prefers-color-scheme: ${scheme})`).matches, theme)
  }

  /** Of the page, without the menu bar. */
  async resize(width: number, height: number): Promise<void> {
    await this.electron.evaluate(
      ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0]?.setContentSize(size.width, size.height),
      { width, height },
    )
    await this.page.waitForFunction((expected) => Math.abs(innerWidth - expected) <= 1, width)
  }

  /** Quits as the user would. */
  close(): Promise<void> {
    return this.electron.close()
  }
}
