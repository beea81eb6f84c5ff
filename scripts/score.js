/**
 * `npm run score [-- --misses]` scores `faultline explain` on the labelled logs in ../shared/corpus, and fails if a
 * score is below its floor. The corpus is not part of the project: without it there is nothing to do.
 */

import { execFileSync } from 'node:child_process'
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { reportFailure } from '../bin/launcher/processes.js'
import { scoreJobs } from './score-jobs.js'
import { ensureBuild } from './setup/build.js'
import { setUpTools } from './setup/set-up.js'

const CORPUS = '../shared/corpus'

/** How many logs of each set were read rightly when the rules last changed. Raise a floor when a score rises. */
const FLOORS = { samples: 5, gpu: 38, planted: 25, ci: 58, travis: 122 }
const LEAST_RIGHT_WHEN_SURE = 0.95

/**
 * @typedef {{ file: string, outcome: string, cause: [number, number][] }} Label
 * @typedef {{ outcome?: string, causes?: { line: number, confidence: string, summary: string }[] }} Answer
 * @typedef {{ label: Label, answer: Answer, right: boolean, sure: boolean }} Result
 */

/** @type {(text: string) => unknown[]} */
const jsonLines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => /** @type {unknown} */ (JSON.parse(line)))

/** @type {(set: string) => unknown[]} */
const labelsOf = (set) => jsonLines(readFileSync(join(CORPUS, set, 'labels.jsonl'), 'utf8'))

/** @type {(args: string[]) => unknown[]} */
function explain(args) {
  const home = mkdtempSync(join(tmpdir(), 'faultline-score-'))
  try {
    const output = execFileSync(process.execPath, ['bin/faultline.js', 'explain', '--json', ...args], {
      encoding: 'utf8',
      env: { ...process.env, FAULTLINE_HOME: home },
      maxBuffer: 2 ** 28,
    })
    return jsonLines(output)
  } finally {
    rmSync(home, { recursive: true })
  }
}

/** @type {(set: string) => Result[]} */
function resultsOf(set) {
  const labels = /** @type {Label[]} */ (labelsOf(set))
  const answers = /** @type {Answer[]} */ (explain(labels.map(({ file }) => join(CORPUS, set, file))))
  return labels.map((label, at) => judged(label, answers[at] ?? {}))
}

/** Prints the scores of the jobs, and answers with what dropped. Every label of theirs must hold. */
function dropsOfJobs() {
  const labels = /** @type {import('./score-jobs.js').JobLabel[]} */ (labelsOf('jobs'))
  const scores = scoreJobs(join(CORPUS, 'jobs'), labels, explain)
  const shares = scores.map(({ name, right, misses }) => `${name} ${right}/${right + misses.length}`)
  console.log(`${'jobs'.padEnd(8)} ${shares.join('  ')}`)
  return scores.flatMap(({ name, misses }) => (misses.length > 0 ? `wrong ${name} for ${misses.join(', ')}` : []))
}

/** @type {(label: Label, answer: Answer) => Result} */
function judged(label, answer) {
  const [cause] = answer.causes ?? []
  const landed = cause !== undefined && label.cause.some(([first, last]) => first <= cause.line && cause.line <= last)
  const calm = answer.outcome === 'succeeded' || answer.outcome === 'unknown'
  return { label, answer, right: label.outcome === 'failed' ? landed : calm, sure: cause?.confidence === 'high' }
}

/** @type {(results: Result[]) => number} */
const rightAmong = (results) => results.filter(({ right }) => right).length
/** @type {(results: Result[]) => string} */
const share = (results) => `${rightAmong(results)}/${results.length}`.padEnd(8)

/** @type {(result: Result) => void} */
function printMiss({ label, answer }) {
  const [cause] = answer.causes ?? []
  const got = cause ? `line ${cause.line} (${cause.confidence}) ${cause.summary}` : answer.outcome
  console.log(`  ${label.file}: wanted ${label.cause[0]?.join('-') ?? label.outcome}, got ${got}`)
}

async function score() {
  if (!existsSync(CORPUS)) return console.log(`There is no ${CORPUS}, so nothing is scored.`)
  await setUpTools()
  await ensureBuild()
  const drops = []
  const sure = []
  for (const [set, floor] of Object.entries(FLOORS)) {
    const results = resultsOf(set)
    const failed = results.filter(({ label }) => label.outcome === 'failed')
    const others = results.filter((result) => !failed.includes(result))
    const confident = results.filter((result) => result.sure)
    console.log(`${set.padEnd(8)} top1 ${share(failed)} calm ${share(others)} high confidence ${share(confident)}`)
    if (process.argv.includes('--misses')) results.filter(({ right }) => !right).forEach(printMiss)
    if (rightAmong(results) < floor) drops.push(`${set} has ${rightAmong(results)} right, and its floor is ${floor}`)
    sure.push(...confident)
  }
  drops.push(...dropsOfJobs())
  if (rightAmong(sure) < LEAST_RIGHT_WHEN_SURE * sure.length) drops.push(`high confidence is right on ${share(sure)}`)
  if (drops.length > 0) throw new Error(`the scores dropped: ${drops.join('; ')}`)
}

await score().catch(reportFailure)
