import { existsSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { DEFAULT_REPORT_OPTIONS, REPORT_FORMATS } from '../../shared/report.ts'
import { scratch } from '../source/testing/files.ts'
import { renderReport } from './render-report.ts'
import { sourceOf } from './testing/log.ts'

const CORPUS = '../shared/corpus'

async function open(path) {
  const { text } = await scratch().open(path)
  const source = sourceOf(text)
  return { source, render: (options) => renderReport(source, { ...DEFAULT_REPORT_OPTIONS, ...options }, []) }
}

function failedLogsOf(folder) {
  const labels = readFileSync(join(folder, 'labels.jsonl'), 'utf8').trim().split('\n')
  return labels
    .map((line) => JSON.parse(line))
    .flatMap(({ file, outcome }) => (outcome === 'failed' ? [join(folder, file)] : []))
}

async function expectEveryCauseQuoted(folder) {
  const paths = failedLogsOf(folder)
  let quoted = 0
  for (const path of paths) {
    const { source, render } = await open(path)
    const { text, redactions } = await render()
    expect(text.length, path).toBeLessThanOrEqual(DEFAULT_REPORT_OPTIONS.maxChars)
    const [cause] = (await source.state()).verdict.causes
    if (!cause) continue
    const [line] = await source.lines(cause.line, 1)
    const quote = text.match(new RegExp(`^> +${cause.line} \\| (.*)`, 'm'))?.[1] ?? ''
    const restored = redactions.reduce(
      (text, { placeholder, original }) => text.replaceAll(placeholder, original),
      quote,
    )
    expect(restored.toLowerCase(), path).toContain(line.slice(cause.column, cause.column + 500).toLowerCase())
    quoted++
  }
  expect(quoted).toBeGreaterThan(paths.length / 2)
}

test("each failed fixture's report fits and quotes its cause", () => expectEveryCauseQuoted('fixtures/captured'))

describe.skipIf(!existsSync(CORPUS))('on the corpus', () => {
  test.each(['samples', 'gpu', 'planted', 'travis', 'ci'])('each report of %s fits and quotes its cause', (set) =>
    expectEveryCauseQuoted(join(CORPUS, set)),
  )

  test("a failed link's report is under a third of its log", async () => {
    const path = join(CORPUS, 'samples/nix-lightgbm-link.log')
    const { text } = await (await open(path)).render()
    expect(Buffer.byteLength(text)).toBeLessThan(statSync(path).size / 3)
  })

  test.each(REPORT_FORMATS)("a crash's report in %s hides the user's name", async (format) => {
    const { render } = await open(join(CORPUS, 'samples/cargo-rustc-segfault.log'))
    expect((await render({ format, redact: false })).text).toContain('alice')
    expect((await render({ format })).text).not.toMatch(/alice/i)
  })
})
