import { reportFailure } from '../bin/launcher/processes.js'
import { formatBytes, formatDuration, plural } from '../src/shared/format.ts'
import { messageOf } from '../src/shared/message-of.ts'
import { Bench, type Section } from './bench.ts'
import { describeMachine } from './machine.ts'
import { type Options, parseOptions } from './options.ts'
import { requirePrograms } from './programs.ts'
import { archive } from './sections/archive.ts'
import { coldExplain, coldIndex } from './sections/commands.ts'
import { grouping } from './sections/grouping.ts'
import { jobs } from './sections/jobs.ts'
import { journey } from './sections/journey.ts'
import { firstCause, firstText, reopening } from './sections/opening.ts'
import { painting } from './sections/painting.ts'
import { scaling } from './sections/scaling.ts'
import { fullPatterns, rareSubstring } from './sections/search.ts'
import { shapes } from './sections/shapes.ts'
import { tenfold, tenfoldCause } from './sections/tenfold.ts'
import { threads } from './sections/threads.ts'
import { unpacking } from './sections/unpacking.ts'
import { wheel } from './sections/wheel.ts'
import { formatResult, HEADING } from './table.ts'

const SECTIONS: Record<string, Section> = {
  'first-text': firstText,
  'first-cause': firstCause,
  explain: coldExplain,
  index: coldIndex,
  threads,
  scaling,
  reopen: reopening,
  rare: rareSubstring,
  pattern: fullPatterns,
  paint: painting,
  wheel,
  journey,
  unpack: unpacking,
  shapes,
  archive,
  jobs,
  grouping,
  tenfold,
  'tenfold-cause': tenfoldCause,
}

/** These are the same whatever the user's log. */
const SYNTHETIC = ['first-cause', 'shapes', 'archive', 'jobs', 'grouping']

const runsByDefault = (name: string, { log }: Options): boolean =>
  !name.startsWith('tenfold') && !(log && SYNTHETIC.includes(name))

async function printHeading(bench: Bench): Promise<void> {
  const machine = await describeMachine()
  const { bytes, lines } = await bench.mainLog()
  const { log = 'Synthetic build', runs } = bench.options
  console.log(`${machine}\n${log}: ${formatBytes(bytes)}, ${plural(lines, 'line')}; medians of ${plural(runs, 'run')}`)
  console.log(`\n${HEADING}`)
}

/** Answers with the exit code. */
async function runSections(bench: Bench): Promise<number> {
  const { options } = bench
  const tally = { held: 0, missed: 0 }
  const failures: string[] = []
  for (const [name, section] of Object.entries(SECTIONS)) {
    if (!(options.only?.includes(name) ?? runsByDefault(name, options))) continue
    try {
      for await (const result of section(bench)) {
        console.log(formatResult(result))
        tally[result.held ? 'held' : 'missed']++
      }
    } catch (error) {
      failures.push(`Section ${name} FAILED: ${messageOf(error)}`)
    }
  }
  const summary = `${tally.held} held, ${tally.missed} missed, in ${formatDuration(performance.now())}`
  console.log(['', ...failures, summary].join('\n'))
  return failures.length > 0 ? 2 : Math.min(tally.missed, 1)
}

async function main(): Promise<void> {
  // The app would inherit it, and open no window.
  delete process.env.ELECTRON_RUN_AS_NODE
  const options = parseOptions(process.argv.slice(2), Object.keys(SECTIONS))
  requirePrograms()
  using bench = new Bench(options)
  await printHeading(bench)
  process.exitCode = await runSections(bench)
}

await main().catch(reportFailure)
