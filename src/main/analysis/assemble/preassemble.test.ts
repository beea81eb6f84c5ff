import fc from 'fast-check'
import { afterEach, expect, test, vi } from 'vitest'
import { compileRulebook } from '../rules/rulebook.ts'
import { analyse } from '../testing/analyse.ts'
import { FIXTURES } from '../testing/fixtures.ts'
import { AnnotationBuffer } from './annotations.ts'
import { ECHO_REACH } from './line-cursor.ts'
import { MOST_STREAMS } from './ranks.ts'

const rulebook = compileRulebook()
const SAMPLES = rulebook.rules.flatMap(({ type, index, matches }) =>
  type === 'line' && !rulebook.traits[index].bearsOnClues ? matches : [],
)
const WARNING = ['In file included from a.c:1:', "a.h:3:7: warning: unused variable 'n'", '    3 |   int n;']

/** Lines without clues, by their number. */
const FILLERS = {
  build: (at) => [`[${at}/9000] Building CXX object unit${at}.o`, ...(at % 3 ? [] : WARNING)],
  cargo: (at) => [`   Compiling crate${at} v0.1.0`, 'warning: unused import', '', ` --> src/m${at % 7}.rs:1:5`],
  listing: (at) => [`copied file ${at}`],
  prose: (at) => [at % 5 ? `item ${'abcdefg'[at % 7]} ${at}` : '', at % 11 ? 'word' : '  indented'],
  tests: (at) => [`test case_${at} ... ok`],
  leaving: () => ["make[1]: Leaving directory '/src'"],
  samples: (at) => [SAMPLES[(at * 37) % SAMPLES.length]],
}

const WRAPPINGS = {
  none: (line) => line,
  stamps: (line, at) => `${new Date(Date.UTC(2026, 2, 4) + at * at).toISOString()} ${line}`,
  ranks: (line, at) => `[rank${Math.floor(at / 150) % 40}]: ${line}`,
}

const filler = (name, count) => Array.from({ length: count }, (_, at) => FILLERS[name](at)).flat()

function linesTakenWhole(analysis) {
  const appendAll = vi.spyOn(AnnotationBuffer.prototype, 'appendAll').mockClear()
  const result = analysis()
  return [appendAll.mock.calls.reduce((sum, [{ kinds }]) => sum + kinds.length, 0), result]
}

/** Answers with how many lines were taken whole. */
function expectSameResults(lines, linesPerBlock) {
  const text = lines.join('\n')
  const walked = analyse(text, { preassembles: false })
  const [count, { findings, annotations }] = linesTakenWhole(() => analyse(text, { linesPerBlock }))
  expect(findings).toEqual(walked.findings)
  expect(annotations).toEqual(walked.annotations)
  return count
}

afterEach(() => vi.restoreAllMocks())

test('most of a build is taken whole, before its error and after it', () => {
  const failure = ['FAILED: a.o', "a.c:1:1: error: 'x' undeclared"]
  const lines = ['starting', 'the', 'build', ...filler('build', 2000), ...failure, ...filler('build', 2000).slice(4)]
  const byRank = (line, at) => `[rank${line.includes('Building') ? at % 40 : 0}]: ${line}`
  const inTurns = (line, at) => [byRank(line, at), `[rank0]: linking`].slice(0, line.includes('Building') ? 2 : 1)
  for (const wrap of [WRAPPINGS.none, WRAPPINGS.stamps, inTurns]) {
    expect(expectSameResults(lines.flatMap(wrap), 3000)).toBeGreaterThan(lines.length / 2)
  }
})

const OPENING = ['one', 'two', 'three']
const MAKE_FAILED = 'make[1]: *** [Makefile:2: all] Error 1'
const CARET = '      |       ^'
const listing = filler('listing', 600)
const everyRank = Array.from({ length: MOST_STREAMS }, (_, at) => `[rank${at + 3}]: ready`)
const words = filler('prose', 600)
const inRank = (rank, lines) => lines.map((line) => `[rank${rank}]: ${line}`)
/** So far in that the walk which seeks a stretch's start does not come to it. */
const later = (...lines) => [...words, ...lines, ...words]

test.each([
  ['continues a diagnostic', inRank(1, WARNING), later(...inRank(1, [CARET]))],
  ['continues a backtrace', inRank(1, ['Traceback (most recent call last):']), later(...inRank(1, ['Oops']))],
  ['goes on after an error', ['error: no route', 'next'], later(...filler('tests', 1))],
  ['ends a failed make', [MAKE_FAILED, 'next'], later(...filler('leaving', 1))],
  ['opens a phase', [], later(...filler('cargo', 1))],
  ['begins the log again', [], later(...OPENING)],
  ['lengthens a run of chatter', listing, [listing[0], ...filler('leaving', ECHO_REACH - 1), ...listing]],
  [
    'has too many streams',
    everyRank,
    later(...inRank(1, WARNING), ...inRank(2, [CARET]), ...inRank(1, filler('leaving', 1))),
  ],
])('a stretch that %s is walked, since it depends on the lines before it', (_, before, stretch) => {
  const firstBlock = [...OPENING, ...stretch.map(() => ''), ...before]
  expectSameResults([...firstBlock, ...stretch], firstBlock.length)
})

test('stretches change no result, whatever stands between them', () => {
  const excerpt = fc
    .tuple(fc.constantFrom(...FIXTURES), fc.nat(60))
    .map(([{ text }, cut]) => text.split('\n').slice(-cut - 40, -cut || undefined))
  const stretch = fc.tuple(fc.constantFrom(...Object.keys(FILLERS)), fc.integer({ min: 200, max: 700 }))
  const parts = fc.array(
    fc.oneof(
      excerpt,
      stretch.map(([name, count]) => filler(name, count)),
    ),
    { minLength: 3 },
  )
  const wrapping = fc.constantFrom(...Object.values(WRAPPINGS))
  let takenWhole = 0
  const property = fc.property(parts, wrapping, fc.integer({ min: 500, max: 3000 }), (parts, wrap, linesPerBlock) => {
    takenWhole += expectSameResults(parts.flat().map(wrap), linesPerBlock)
  })
  fc.assert(property, { seed: 14, numRuns: 40 })
  expect(takenWhole).toBeGreaterThan(10_000)
})
