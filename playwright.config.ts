import { defineConfig } from '@playwright/test'

export default defineConfig({
  projects: [
    { name: 'app', testDir: 'e2e', testIgnore: '**/e2e/install/**' },
    { name: 'install', testDir: 'e2e/install', timeout: 900_000 },
  ],
  // The windows share one display, and so one clipboard and one focus.
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // Generous, so that a loaded machine does not fail a test. Speed is the benchmark's business.
  timeout: 180_000,
  expect: { timeout: 30_000 },
})
