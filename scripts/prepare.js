/** npm runs this before it packs the project, and before it installs it from git. */

import { ensureBuild } from './setup/build.js'
import { ensureDependencies } from './setup/dependencies.js'

await ensureDependencies()
await ensureBuild()
