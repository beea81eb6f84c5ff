import { reportFailure } from '../bin/launcher/processes.js'
import { setUp } from './setup/set-up.js'

await setUp().then((electron) => console.error(`Ready, with ${electron}`), reportFailure)
