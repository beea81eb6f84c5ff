import { readdirSync } from 'node:fs'
import { basename } from 'node:path'
import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'
import type { Plugin } from 'vite'
import { precomputeFilters } from './scripts/build/precompute-filters.ts'
import { deriveCodeVersion } from './scripts/build/derive-code-version.ts'
import { inlineLiblzma } from './scripts/build/inline-liblzma.ts'

const threads = readdirSync('src/main/engine').filter((file) => file.endsWith('-thread.ts'))

/** The page's policy allows no connection, but reloading on change needs one to the development server. */
const allowReloading: Plugin = {
  name: 'allow-reloading',
  apply: 'serve',
  transformIndexHtml: (html) => html.replace("default-src 'none';", "$& connect-src 'self';"),
}

export default defineConfig({
  main: {
    plugins: [precomputeFilters(), deriveCodeVersion(), inlineLiblzma()],
    build: {
      // The CLI also runs on the host's Node.
      target: 'node22.16',
      rolldownOptions: {
        input: {
          index: 'src/main/index.ts',
          cli: 'src/main/cli.ts',
          ...Object.fromEntries(threads.map((file) => [basename(file, '.ts'), `src/main/engine/${file}`])),
        },
        // A thread's file is looked for beside the code that starts it, so all chunks share one folder.
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  // A sandboxed preload script cannot be an ES module.
  preload: { build: { rolldownOptions: { input: 'src/main/preload.ts', output: { format: 'cjs' } } } },
  renderer: {
    plugins: [react(), allowReloading],
    // The page loads from disk, where a big chunk costs nothing.
    build: { minify: true, chunkSizeWarningLimit: Infinity },
  },
})
