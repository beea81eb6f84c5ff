import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { compileRulebook } from '../rules/rulebook.ts'
import { analyse } from '../testing/analyse.ts'
import { fixture, FIXTURES } from '../testing/fixtures.ts'
import { prefix, prefixed, wrapped } from '../testing/wrappings.ts'
import { learnFormatOf } from './learn/learn-format.ts'
import { SAMPLE_BYTES } from './learn/samples.ts'
import { scanBlock } from './scan.ts'
import { unwrapperOf } from './unwrapper.ts'

// Written here in the formats of Python, gcc and make.
const TRACEBACK = [
  'loading the data',
  'Traceback (most recent call last):',
  '  File "/w/fit.py", line 88, in <module>',
  '    main()',
  '  File "/w/fit.py", line 70, in main',
  '    state = update(state, batch)',
  "KeyError: 'lr'",
]
const BUILD = [
  'g++ -O2 -c mesh.cpp -o mesh.o',
  "mesh.cpp:4:9: error: 'cells' was not declared in this scope",
  '    4 |   int n=cells;',
  '      |         ^~~~~',
  'make: *** [Makefile:7: mesh.o] Error 1',
]

const log = (...lines) => `${lines.flat().join('\n')}\n`
const causeOf = (text, options) => analyse(text, options).verdict.causes[0]
const formatOf = (text) => learnFormatOf(Buffer.from(text), compileRulebook())
const streamsOf = (text) => analyse(text).streams.map(({ name }) => name)
const stamp = (at) => `2026-03-01T10:00:${String(at % 60).padStart(2, '0')}.123456789Z`

test.each([
  ['gh run view --log', (at) => `build (ubuntu-latest, 3.12)\t${at < 1 ? 'Set up job' : 'Test'}\t${stamp(at)} `],
  ['kubectl logs', (at) => `[pod/fit-7d9f8b6c5-x2x4z/main] ${stamp(at)} `],
  ['a CRI file', (at) => `${stamp(at)} ${at < 1 ? 'stdout' : 'stderr'} F `],
  ['journalctl -o short-iso', (at) => `${stamp(at).slice(0, 19)}+0000 gpu-018 fit[4711]: `],
  ['pdsh', () => 'gpu-018: '],
  ['turbo', () => '@acme/ui:test: '],
  ['cat -n', (at) => `${String(at + 1).padStart(6)}\t`],
  ['grep -Hn', (at) => `job.log:${at + 1}:`],
  ['Packer', (at) => `${at === 6 ? '==>' : '   '} amazon-ebs.gpu: `],
  ['a sign outside ASCII', () => 'job42»'],
  ['a padded level', (at) => `${stamp(at)} ${at % 2 ? 'INFO ' : 'DEBUG'} `],
])('what %s puts before a line comes off, and the indentation stays', (_, prefixOf) => {
  const text = prefixed(log(TRACEBACK), prefixOf)
  const unwrapper = unwrapperOf(formatOf(text))
  expect(wrapped(text, (line) => unwrapper.unwrap(line))).toBe(log(TRACEBACK))
  expect(causeOf(text)).toMatchObject({ line: 7, startLine: 2, summary: "KeyError: 'lr'" })
})

test('a prefix comes off a long log in which rules know only one traceback', () => {
  const text = prefixed(fixture('peer-times-out-later'), () => '[node] pool/7f3a ')
  expect(causeOf(text)).toMatchObject({ line: 6, summary: 'ValueError: empty shard' })
})

describe('under a random prefix, the cause stays where it is at least 95 times in 100', () => {
  const failed = FIXTURES.filter(({ outcome }) => outcome === 'failed')

  test.each([
    ['on every line', () => true],
    ['on the lines around the cause', (distance) => distance <= 25],
  ])('%s', { timeout: 60_000 }, (_, isPrefixed) => {
    const prefixes = fc.sample(prefix, { seed: 11, numRuns: failed.length, unbiased: true })
    const moved = failed.filter(({ text }, at) => {
      const { line } = causeOf(text)
      const wrap = (text, index) => (isPrefixed(Math.abs(index + 1 - line)) ? prefixes[at](index) + text : text)
      return causeOf(wrapped(text, wrap))?.line !== line
    })
    expect(moved.length, moved.map(({ name }) => name).join()).toBeLessThanOrEqual(failed.length * 0.05)
  })
})

test('a prefix is learned only from the fixtures that have one', () => {
  expect(FIXTURES.filter(({ text }) => formatOf(text).prefixes.length > 0).map(({ name }) => name)).toEqual([
    'bitbake-compile',
    'gh-run-view',
    'logger-prefix',
    'bitbake-bar',
  ])
})

test.each([
  ['places', (n) => `src/a.c:${n}:7: warning: error: code ${n} is unused`],
  ['one place, mostly', (n) => `src/${n % 7 ? 'mesh.cpp:41:9' : 'grid.h:3:1'}: warning: unused variable 'v${n}'`],
  ['percentages', (n) => `[ ${n + 10}%] Building C object a${n}.o`],
])('lines that all start with %s keep them', (_, lineOf) => {
  expect(formatOf(log(Array.from({ length: 20 }, (_, n) => lineOf(n)))).prefixes).toEqual([])
})

test('a prefix on a stretch leaves the same mark elsewhere alone', () => {
  const text = log(
    'NOTE: Executing Tasks',
    BUILD.slice(2, 4),
    'Log data follows:',
    BUILD.map((line) => `| ${line}`),
  )
  expect(causeOf(text)).toMatchObject({ line: 6, summary: "'cells' was not declared in this scope" })
  expect(unwrapperOf(formatOf(text)).unwrap(BUILD[3])).toBe(BUILD[3])
})

test('a stretch gives up its prefix even if its error was recognised under it', () => {
  const tasks = BUILD.flatMap((line, at) => [`@acme/ui:build: ${line}`, `web:build: compiled page ${at}`])
  const text = log(
    '• Packages in scope: ui, web',
    '• Running build',
    '',
    tasks,
    '',
    ' Tasks: 1 of 2',
    '  Time: 3s',
    'Bye',
  )
  expect(causeOf(text)).toMatchObject({ line: 6, stream: '@acme/ui', source: { file: 'mesh.cpp' } })
})

test("a tool's own name is not taken for one more host", () => {
  const hosts = [...TRACEBACK, ...BUILD.slice(0, 4)].map((line, at) => `${at < 7 ? 'login' : 'builder'}: ${line}`)
  const unwrapper = unwrapperOf(formatOf(log(hosts, BUILD[4])))
  expect([hosts[1], BUILD[4]].map((line) => unwrapper.unwrap(line))).toEqual([TRACEBACK[1], BUILD[4]])
})

test('a line that nearly fits many padded fields is given up at once', () => {
  const cells = (count) => `${' '.repeat(20)}x|`.repeat(count)
  const text = prefixed(log(TRACEBACK, BUILD), () => `${cells(10)} `)
  const unwrapper = unwrapperOf(formatOf(text))
  expect(unwrapper.unwrap(`${cells(10)} done`)).toBe('done')
  expect(unwrapper.unwrap(cells(9))).toBe(cells(9))
})

test('any marks at the start of lines give a format that can be used', () => {
  const marks = fc.string({
    unit: fc.constantFrom(...Array.from('\t !"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~a1é│😀')),
    maxLength: 12,
  })
  fc.assert(
    fc.property(marks, (start) => {
      expect(analyse(prefixed(log(TRACEBACK, BUILD), () => start)).findings.lineCount).toBe(12)
    }),
    { seed: 11, numRuns: 200 },
  )
})

test('prefixes nest, whether they are known or learned', () => {
  const inner = log(
    'starting',
    'the build',
    BUILD.map((line) => `web:build: ${line}`),
    'and it is over',
  )
  const text = prefixed(inner, (at) => `job\tstep\t${stamp(at)} `)
  expect(causeOf(text)).toMatchObject({ line: 4, summary: "'cells' was not declared in this scope" })
})

test('the end of a large log is learned from, and the blocks do not matter', () => {
  const filler = Array.from({ length: SAMPLE_BYTES / 20 }, (_, n) => `fetched part ${n} of the data set`)
  const text = log(
    filler,
    BUILD.map((line) => `mesher │ ${line}`),
  )
  expect(causeOf(text)).toMatchObject({ line: filler.length + 2, summary: "'cells' was not declared in this scope" })
  expect(analyse(text, { linesPerBlock: 333 }).verdict).toEqual(analyse(text).verdict)
})

describe('a part that changes', () => {
  test('names a stream if its values take turns', () => {
    const text = log(TRACEBACK.flatMap((line, at) => [`büro | ${line}`, `db   | wrote page ${at}`]))
    expect(streamsOf(text)).toEqual(['büro', 'db'])
    expect(causeOf(text)).toMatchObject({ line: 13, startLine: 3, stream: 'büro' })
  })

  test('names a stream where ranks print the same lines in step', () => {
    const text = log(TRACEBACK.flatMap((line) => [`{0} ${line}`, `{1} ${line}`]))
    expect(streamsOf(text)).toEqual(['0', '1'])
  })

  test('names a phase if its values follow each other', () => {
    const steps = [
      ['lint', 'Set up job'],
      ['lint', 'Check'],
      ['fit (3.12)', 'Set up job'],
      ['fit (3.12)', 'Train'],
    ]
    const lines = [...Array(9).fill('working'), ...TRACEBACK]
    const text = prefixed(log(lines), (at) => `${steps[Math.min(3, Math.floor(at / 3))].join('\t')}\t${stamp(at)} `)
    const { phases, streams } = analyse(text, { linesPerBlock: 2 })
    expect(streams).toEqual([])
    expect(phases).toMatchObject([
      { name: 'lint / Set up job', line: 1, endLine: 3, durationMs: 3000 },
      { name: 'lint / Check', status: 'passed' },
      { name: 'fit (3.12) / Set up job' },
      { name: 'fit (3.12) / Train', line: 10, status: 'failed' },
    ])
  })

  test.each([
    ['a level', (at) => `[${at % 3 ? 'INFO' : 'DEBUG'}] fit: `],
    ['a pipe', (at) => `fit ${at % 3 ? 'stdout' : 'stderr'}: `],
    ['a count', (at) => `(${at >> 3}) `],
    ['whichever thread relayed the line', (at) => `[relay-${at % 3}] `],
  ])('names none if it is %s', (_, prefixOf) => {
    expect(streamsOf(prefixed(fixture('gcc-template-error'), prefixOf))).toEqual([])
  })
})

test.each([
  ['a clock', (at) => `fit => 10:00:0${at} => `],
  ['seconds since 1970', (at) => `fit @ ${1772359200 + at}.5 `],
])('%s in a prefix gives each line its time', (_, prefixOf) => {
  const bytes = Buffer.from(prefixed(log(TRACEBACK), prefixOf))
  const { times } = scanBlock(bytes, compileRulebook(), { format: formatOf(bytes) }).stamps
  expect([...times].map((time) => time - times[0])).toEqual(TRACEBACK.map((_, at) => at * 1000))
})

describe("a prefix's level", () => {
  const logged = (levelOf, lines) => prefixed(log(lines), (at) => `${stamp(at)} {${levelOf(at)}} fit :: `)

  test('makes an error of words that no rule knows', () => {
    const lines = [BUILD[0], 'Build completed in 4 s', 'make: Leaving directory', 'step 1', 'the quota is used up']
    expect(analyse(logged((at) => (at < 4 ? 'INFO' : 'ERROR'), lines)).groups).toMatchObject([
      { line: 5, severity: 'error', summary: 'the quota is used up' },
    ])
  })

  test('counts for nothing where a runner logs all of standard error at it', () => {
    expect(analyse(logged(() => 'ERROR', TRACEBACK)).groups).toMatchObject([{ line: 7 }])
  })
})

test("a user's rule matches with the prefix or without it", () => {
  const text = prefixed(log(BUILD[0], 'cells: 0', BUILD[0], 'rows: 0', BUILD.slice(1)), () => 'mesher: ')
  const rule = (id, pattern) => ({ id, pattern, kind: 'cause' })
  const rulebook = compileRulebook([rule('with', '^mesher: (?<message>cells: 0)'), rule('without', '^rows: 0')])
  const { format, groups } = analyse(text, { rulebook })
  expect(format.prefixes).toHaveLength(1)
  expect(groups.slice(0, 2).map(({ summary }) => summary)).toEqual(['cells: 0', 'rows: 0'])
})

test("what a thread made of a line in one log does not carry over to another's", () => {
  const rulebook = compileRulebook()
  const bytes = Buffer.from(prefixed(log(TRACEBACK), () => 'fit => '))
  const rulesUnder = (format) => [...scanBlock(bytes, rulebook, { format }).rules]
  const [plain, learned, plainAgain] = [undefined, learnFormatOf(bytes, rulebook), undefined].map(rulesUnder)
  expect(learned).toEqual([...scanBlock(Buffer.from(log(TRACEBACK)), rulebook).rules])
  expect(plain).not.toEqual(learned)
  expect(plainAgain).toEqual(plain)
})

test.each(['g++', 'clang++'])('a log of nothing but %s commands has no prefix', (compiler) => {
  const commands = ['mesh', 'grid', 'io'].map((name) => `${compiler} -c ${name}.cpp -o ${name}.o`)
  expect(formatOf(log(commands, `${compiler} mesh.o grid.o io.o -o solver`)).prefixes).toEqual([])
})

test('a prefix may end in two dashes, with no space', () => {
  const steps = [1, 2, 3, 4, 5].map((step) => `step ${step}/900 loss 2.1`)
  const crash = [
    'Traceback (most recent call last):',
    '  File "fit.py", line 3, in <module>',
    '    main()',
    'KeyError: 3',
  ]
  const text = [...steps, ...crash].map((line, at) => `w7--000${at}--${line}\n`).join('')
  expect(analyse(text).verdict.causes[0].summary).toBe('KeyError: 3')
})

test("a logger's prefix comes off messages that no rule knows", () => {
  const records = [
    'INFO - loading',
    'INFO - 3 shards',
    'INFO - warming up',
    'INFO - ready',
    'ERROR - the quota is used up',
  ]
  const text = records.map((record, at) => `2026-03-01 10:00:0${at},123 - fit - ${record}\n`).join('')
  expect(analyse(text).groups).toMatchObject([{ line: 5, summary: 'the quota is used up' }])
})
