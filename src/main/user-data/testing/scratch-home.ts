import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterEach, beforeEach, vi } from 'vitest'

/** Gives each test of the calling file an empty FAULTLINE_HOME. */
export function useScratchHome() {
  let home = ''
  beforeEach(() => {
    home = mkdtempSync(join(tmpdir(), 'faultline-home-'))
    vi.stubEnv('FAULTLINE_HOME', home)
  })
  afterEach(() => {
    vi.unstubAllEnvs()
    rmSync(home, { recursive: true, force: true })
  })
}
