import { run } from './shell/lifecycle.ts'

// Not awaited: Electron becomes ready only once this module has finished loading.
void run()
