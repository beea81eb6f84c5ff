import { watch } from 'node:fs'
import { mkdir, readdir, readFile, rm, stat, utimes, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { FAULTLINE, faultline, inShell, jsonLines, start } from './support/cli.ts'
import { FAILED_BUILD } from './support/logs.ts'
import { expect, test } from './support/test.ts'

const STEPS = 25_000
/** Three blocks: large enough that its analysis is saved first, and its search index after. */
const LOG =
  Array.from(
    { length: STEPS },
    (_, step) =>
      `[ 50%] Building C object unit_${step}.c.o\nsrc/unit_${step % 900}.c:3:7: warning: unused variable 'x' [-Wunused]\n`,
  ).join('') + FAILED_BUILD.text

/** One command trusts the saved analysis, and the other the saved search index. */
async function expectRightAnswers(home: string, log: string) {
  const [explained, found] = await Promise.all([
    faultline(home, ['explain', '--json', log]),
    faultline(home, ['search', log, FAILED_BUILD.cause]),
  ])
  const line = 2 * STEPS + FAILED_BUILD.causeLine
  expect(explained.stderr + found.stderr).toBe('')
  expect(jsonLines(explained.stdout)).toMatchObject([{ causes: [{ line }], warnings: { total: STEPS, distinct: 900 } }])
  expect(found.stdout).toMatch(new RegExp(`^${line}:[^\\n]*\\n$`))
}

test('indexing that is killed at any moment leaves nothing that is trusted', async ({ home, writeLog }) => {
  test.setTimeout(1_200_000)
  const log = await writeLog('build.log', LOG)
  const indexes = join(home, 'cache/logs/indexes')

  /** Answers with how long the run took and how often it touched the cache. */
  async function index(moment: { afterMs?: number; atWrite?: number }) {
    await rm(indexes, { recursive: true, force: true })
    await mkdir(indexes, { recursive: true })
    const [started, run] = [performance.now(), start(home, [FAULTLINE, 'index', log])]
    let writes = 0
    const watcher = watch(indexes, () => ++writes === moment.atWrite && run.kill())
    const timer = moment.afterMs === undefined ? undefined : setTimeout(run.kill, moment.afterMs)
    const { signal } = await run.result
    watcher.close()
    clearTimeout(timer)
    return { killed: signal === 'SIGKILL', ms: performance.now() - started, writes }
  }

  const whole = await index({})
  let [kills, halfWritten] = [0, 0]
  // Saving is over in milliseconds, so every other moment is set by the files and not by the clock.
  for (const [round, permille] of fc.sample(fc.noBias(fc.nat(999)), { seed: 6, numRuns: 500 }).entries()) {
    const share = permille / 1000
    const moment =
      round % 2 ? { afterMs: whole.ms * (0.3 + 0.7 * share) } : { atWrite: 1 + Math.floor(whole.writes * share ** 2) }
    if (!(await index(moment)).killed) continue
    if ((await readdir(indexes)).some((name) => name.includes('.part'))) halfWritten++
    if (kills % 5 === 0) expect((await faultline(home, ['index', log])).code).toBe(0)
    await expectRightAnswers(home, log)
    if (++kills === 50) break
  }
  expect(kills).toBe(50)
  expect(halfWritten).toBeGreaterThan(0)
})

test('an index that is damaged, or of an earlier log of the same size and time, is not trusted', async ({
  home,
  writeLog,
}) => {
  const log = await writeLog('build.log', LOG.replace(FAILED_BUILD.cause, '-'.repeat(FAILED_BUILD.cause.length)))
  await utimes(log, 1000, 1000)
  await faultline(home, ['index', log])
  await writeFile(log, LOG)
  await utimes(log, 1000, 1000)
  await expectRightAnswers(home, log)

  await faultline(home, ['index', log])
  const indexes = join(home, 'cache/logs/indexes')
  const index = join(indexes, ...(await readdir(indexes)))
  const bytes = await readFile(index)
  await writeFile(index, bytes.fill(0, bytes.length >> 2, bytes.length >> 1))
  await expectRightAnswers(home, log)
})

test('the cache is private, and past its limit drops the log used longest ago', async ({ home, writeLog }) => {
  const listed = async () => jsonLines((await faultline(home, ['cache', '--json'])).stdout)[0]
  const pack = (name: string) => writeLog(name, gzipSync(LOG))
  const [first, second, third] = [await pack('1.gz'), await pack('2.gz'), await pack('3.gz')]
  for (const log of [first, second, first]) await faultline(home, ['index', log])
  const { bytes, folder } = await listed()
  await writeLog('home/data/settings.json', JSON.stringify({ version: 1, cacheLimitGb: (1.25 * bytes) / 1e9 }))
  await faultline(home, ['index', third])
  expect((await listed()).logs).toMatchObject([{ path: third }, { path: first }])
  for (const name of ['.', ...(await readdir(folder, { recursive: true }))]) {
    expect((await stat(join(folder, name))).mode & 0o077, name).toBe(0)
  }
})

test('commands on one log at the same time do not harm each other', async ({ home, writeLog }) => {
  const log = await writeLog('build.log', LOG)
  const [first, second] = await Promise.all([
    faultline(home, ['index', log]),
    faultline(home, ['index', log]),
    expectRightAnswers(home, log),
  ])
  expect([first, second]).toMatchObject([
    { code: 0, stderr: '' },
    { code: 0, stderr: '' },
  ])
  await expectRightAnswers(home, log)
  expect(await readdir(join(home, 'cache/logs/indexes'))).toHaveLength(1)
})

test('a full disk fails `index` with its reason, costs `explain` nothing, and leaves no file', async ({
  home,
  writeLog,
}) => {
  const log = await writeLog('build.log', LOG)
  // To SQLite, a limit on the size of files is a disk that fills up.
  const withFullDisk = (command: string) => inShell(home, `trap '' XFSZ; ulimit -f 16; "$0" ${command} "$1"`, log)
  const stderr = expect.stringMatching(/^faultline: Cannot save the index in .*: the disk is full.*\n$/)
  expect(await withFullDisk('index')).toMatchObject({ code: 2, stdout: '', stderr })
  expect(await withFullDisk('explain')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('relax_grid'),
    stderr,
  })
  expect(await readdir(join(home, 'cache/logs/indexes'))).toEqual([])
})

test('a cache that cannot be written is named', async ({ home, writeLog }) => {
  const log = await writeLog('build.log', FAILED_BUILD.text)
  // Permissions would not stop root.
  await writeLog('home/cache', 'a file in the way')
  const stderr = `faultline: Cannot save the index in ${join(home, 'cache/logs')}: not a directory\n`
  expect(await faultline(home, ['index', log])).toMatchObject({ code: 2, stderr })
})

test('a runaway pattern or rule is stopped and named', async ({ home, writeLog }) => {
  const log = await writeLog('build.log', `${'a'.repeat(60)}!\n${FAILED_BUILD.text}`)
  const searched = await faultline(home, ['search', '--regex', log, '^(a+)+$'])
  expect(searched).toMatchObject({ code: 2, stderr: expect.stringContaining('/^(a+)+$/ was stopped') })

  await writeLog('home/data/rules.json', '{"rules": [{"id": "greedy", "kind": "cause", "pattern": "^(a+)+$"}]}')
  const explained = await faultline(home, ['explain', log])
  expect(explained).toMatchObject({ code: 0, stderr: expect.stringContaining('Your rule greedy') })
  expect(explained.stdout).toContain(FAILED_BUILD.cause)
})
