import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'

export default defineConfig({
  main: { build: { rollupOptions: { input: { index: 'src/main/index.ts', cli: 'src/main/cli.ts' } } } },
  // A sandboxed preload script cannot be an ES module.
  preload: { build: { rollupOptions: { input: 'src/main/preload.ts', output: { format: 'cjs' } } } },
  renderer: { plugins: [react()] },
})
