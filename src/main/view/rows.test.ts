import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  CONTINUES_FLAG,
  INSTANTIATION_FLAG,
  LineKind,
  MESSAGE_FLAG,
  OVERLOAD_FLAG,
  type Phase,
} from '../../shared/analysis.ts'
import type { ViewSettings } from '../../shared/view.ts'
import { blockSummariesOf } from './block-summaries.ts'
import { ArraySource, type TestLog } from './testing/array-source.ts'
import { isNew, naiveRows } from './testing/naive-rows.ts'
import { View } from './view.ts'

const RUNS = { seed: 20, numRuns: 300 }

const stretch = fc.record({
  kind: fc.constantFrom(...Object.values(LineKind)),
  flags: fc.constantFrom(0, MESSAGE_FLAG, CONTINUES_FLAG, INSTANTIATION_FLAG, OVERLOAD_FLAG),
  text: fc.constantFrom('a', 'b', 'ab', 'c'),
  stream: fc.nat(2),
  length: fc.oneof(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 50 })),
})

/** Nested phases, from a list of steps along the lines that each open or close one. */
function phasesOf(steps: { skip: number; opens: boolean; passed: boolean }[], lineCount: number): Phase[] {
  const phases: Phase[] = []
  const open: Phase[] = []
  let line = 1
  for (const { skip, opens, passed } of steps) {
    if ((line += skip) > lineCount) break
    if (opens) {
      const status = passed ? 'passed' : 'failed'
      phases.push({ name: `p${line}`, line, endLine: lineCount, depth: open.length, status, warnings: 0, errors: 0 })
      open.push(phases.at(-1)!)
    } else if (open.length > 0) open.pop()!.endLine = line++
  }
  return phases
}

const scenario = fc.array(stretch, { minLength: 1, maxLength: 25, size: 'max' }).chain((stretches) => {
  const lines = stretches.flatMap(({ length, kind, flags, ...rest }) =>
    Array(length).fill({ ...rest, kind: kind | flags }),
  )
  const line = fc.integer({ min: 1, max: lines.length })
  const queries = fc.subarray(['a', 'b']).map((words) => words.map((text) => ({ text, matchCase: true, regex: false })))
  const sometimes = <T>(value: fc.Arbitrary<T>) => fc.option(value, { nil: undefined, freq: 2 })
  const range = fc.tuple(line, line).map(([a, b]) => ({ line: Math.min(a, b), endLine: Math.max(a, b) }))
  const scope = fc.record({
    range: sometimes(range),
    severity: sometimes(fc.constantFrom('error' as const, 'warning' as const)),
    stream: sometimes(fc.nat(2)),
  })
  const exclude = queries.map((all) => all.slice(1))
  const filter = fc.record({
    include: queries,
    exclude,
    scope,
    onlyNew: fc.boolean(),
    context: fc.constantFrom(0, 2, 30),
  })
  const steps = fc.array(fc.record({ skip: fc.nat(30), opens: fc.boolean(), passed: fc.boolean() }), { maxLength: 12 })
  return fc.record({
    log: fc.record({
      lines: fc.constant(lines),
      phases: steps.map((all) => phasesOf(all, lines.length)),
      cause: sometimes(fc.record({ line, consequences: fc.array(fc.record({ line, tool: fc.constant('make') })) })),
    }),
    settings: fc.record({
      focused: fc.constantFrom(true, true, false),
      filter: sometimes(filter),
      bookmarked: fc.array(line, { maxLength: 2 }),
    }),
    blockSize: fc.integer({ min: 1, max: 40 }),
    actions: fc.array(fc.record({ name: fc.constantFrom('reveal', 'fold', 'unfold'), line }), { maxLength: 8 }),
  })
})

async function open(log: TestLog, settings: ViewSettings, blockSize?: number) {
  const source = new ArraySource(log, blockSize)
  source.newLines = source.matching(isNew)
  const view = new View(source)
  await view.configure(settings)
  return { source, view }
}

const rangesOf = async (view: View) =>
  (await view.rows({ row: 0 }, 2000)).rows.map(({ type, line, endLine }) => ({ type, line, endLine }))

test('the rows equal those of a naive array model, at any block size', () =>
  fc.assert(
    fc.asyncProperty(scenario, async ({ log, settings, blockSize }) => {
      const { view } = await open(log, settings, blockSize)
      expect(await rangesOf(view)).toEqual(naiveRows(log, settings))
    }),
    RUNS,
  ))

test('a row is found by its index and by any of its lines', () =>
  fc.assert(
    fc.asyncProperty(scenario, async ({ log, settings, blockSize, actions }) => {
      const { view } = await open(log, settings, blockSize)
      const rows = naiveRows(log, settings)
      for (const { line } of actions) {
        const row = rows.findLastIndex((candidate) => candidate.line <= line)
        const expected = { firstRow: row, totalRows: rows.length, rows: [rows[row]] }
        expect(await view.rows({ line }, 0)).toMatchObject(expected)
        expect(await view.rows({ row }, 0)).toMatchObject(expected)
      }
    }),
    RUNS,
  ))

test('a log that grew has the rows of one that was whole from the start', () =>
  fc.assert(
    fc.asyncProperty(scenario, async ({ log, settings, blockSize, actions }) => {
      const { source, view } = await open(log, settings, blockSize)
      for (const lineCount of [...actions.map(({ line }) => line).sort((a, b) => a - b), log.lines.length]) {
        source.grow(lineCount)
        await view.rows({ row: 0 }, 0)
      }
      expect(await rangesOf(view)).toEqual(naiveRows(log, settings))
    }),
    RUNS,
  ))

test('whatever is opened and closed, each line is in one row, the evidence shows, and blocks do not matter', () =>
  fc.assert(
    fc.asyncProperty(scenario, async ({ log, settings, blockSize, actions }) => {
      const views = [(await open(log, settings, blockSize)).view, (await open(log, settings)).view]
      const evidence = log.cause ? [log.cause, ...log.cause.consequences].map(({ line }) => line) : []
      for (const { name, line } of actions) {
        for (const view of views) await (name === 'reveal' ? view.reveal({ line, column: 0 }) : view[name](line))
        const rows = await rangesOf(views[0]!)
        expect(rows).toEqual(await rangesOf(views[1]!))
        expect([...rows.map((row) => row.line - 1), log.lines.length]).toEqual([0, ...rows.map((row) => row.endLine)])
        const shown = rows.filter((row) => row.type === 'line').map((row) => row.line)
        expect(shown).toEqual(expect.arrayContaining([...evidence, ...(name === 'reveal' ? [line] : [])]))
      }
    }),
    { ...RUNS, numRuns: 120 },
  ))

test('stored summaries change neither the rows nor the overview', async () => {
  const property = fc.asyncProperty(scenario, async ({ log, settings, blockSize }) => {
    const seen = async (summaries) => {
      const source = new ArraySource(log, blockSize)
      source.summaries = summaries
      const view = new View(source)
      await view.configure({ ...settings, filter: undefined })
      return [await view.rows({ line: 1 }, log.lines.length), await view.overview()]
    }
    expect(await seen([...blockSummariesOf(new ArraySource(log, blockSize))])).toEqual(await seen([]))
  })
  await fc.assert(property, RUNS)
})

test('with stored summaries, a log of many phases opens without a look at each block that one begins in', async () => {
  const lines = Array.from({ length: 20_000 }, () => ({ text: 'a', kind: LineKind.Progress }))
  const phases = Array.from({ length: 40 }, (_, at) => {
    return { name: 'step', depth: 0, line: at * 500 + 1, endLine: at * 500 + 500, status: 'passed' }
  })
  const source = new ArraySource({ lines, phases }, 200)
  source.summaries = [...blockSummariesOf(source)]
  source.kindReads = 0
  expect((await new View(source).rows({ line: 1 }, 1)).totalRows).toBe(phases.length)
  expect(source.kindReads).toBeLessThan(phases.length)
})
