import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['{src,scripts,bin,bench,fixtures}/**/*.test.{ts,tsx}'],
    // Generous, so that a loaded machine does not fail a test. Speed is the benchmark's business.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000 } },
  },
})
