#!/usr/bin/env node
import { launch } from './launcher/launch.js'
import { reportFailure } from './launcher/processes.js'

await launch(process.argv.slice(2)).catch(reportFailure)
