import { describe, expect, test } from 'vitest'
import { compileRulebook } from '../rules/rulebook.ts'
import { analyse } from '../testing/analyse.ts'
import { FIXTURES } from '../testing/fixtures.ts'
import { wrapped } from '../testing/wrappings.ts'
import { scanBlock } from './scan.ts'

// The records were written here, in their programs' formats.
const records = (...objects) => objects.map((object) => `${JSON.stringify(object)}\n`).join('')
const TRACEBACK = 'Traceback (most recent call last):\n  File "fit.py", line 3, in <module>\n    main()\nKeyError: 3'
const COMPILER_ERRORS = "a.c: In function 'f':\na.c:1:2: error: no x\n    1 | x;\na.c:2:2: error: no y\n"

test("every fixture keeps its verdict in Docker's json-file", { timeout: 60_000 }, () => {
  const inDocker = (line) => JSON.stringify({ log: `${line}\n`, stream: 'stderr', time: '2026-03-01T10:00:00Z' })
  const resultOf = (text) => {
    const { outcome, causes } = analyse(text).verdict
    return `${outcome} ${causes[0]?.line}`
  }
  const changed = FIXTURES.filter(({ text }) => resultOf(wrapped(text, inDocker)) !== resultOf(text))
  expect(changed.map(({ name }) => name)).toEqual([])
})

test('the names of fields are no diagnostics', () => {
  const { verdict, groups } = analyse(records({ level: 'info', msg: 'done', error: null, failed: 0 }, { fatal: false }))
  expect([verdict.outcome, groups]).toEqual(['unknown', []])
})

test.each([
  [{ level: 'error', msg: 'the quota is used up' }, 'error', 'the quota is used up'],
  [{ level: 50, msg: 'no database', err: { message: 'refused' } }, 'error', 'no database: refused'],
  [{ severity: 'WARNING', jsonPayload: { message: 'the disk is slow' } }, 'warning', 'the disk is slow'],
  [{ '@l': 'Fatal', '@m': 'no licence' }, 'error', 'no licence'],
  [{ level: 'ERROR', fields: { message: 'no device' }, target: 'fit' }, 'error', 'no device'],
  [{ levelname: 'ERROR', message: 'step 3 went wrong', exc_info: TRACEBACK }, 'error', 'KeyError: 3'],
  [{ level: 'error', event: 'crashed', exception: [{ exc_type: 'KeyError', exc_value: '3' }] }, 'error', 'KeyError: 3'],
  [{ at: '2026-03-01 10:00:00', zeile: 'a.c:1:2: error: no x' }, 'error', 'no x'],
  [{ level: 'info', msg: COMPILER_ERRORS }, 'error', 'no x'],
  [{ log: records({ level: 'error', msg: 'no input' }), stream: 'stdout' }, 'error', 'no input'],
])('%j is one %s', (record, severity, summary) => {
  expect(analyse(records({ msg: 'starting' }, record)).groups).toMatchObject([{ line: 2, severity, summary }])
})

describe('where a logger has names of its own', () => {
  const own = (zeile, stufe = 'INFO') => ({
    befehl: 'python fit.py --with a long list of options',
    stufe,
    inhalt: { zeile },
  })
  const START = [own('loading the data'), own('building the model')]

  test('the message is the text that changes, however short', () => {
    expect(analyse(records(...START, own('Killed'))).verdict.causes).toMatchObject([{ line: 3, summary: 'Killed' }])
  })

  test('the level is the field that holds levels', () => {
    expect(analyse(records(...START, own('no licence', 'FATAL'))).groups).toMatchObject([
      { line: 3, summary: 'no licence' },
    ])
  })
})

test('an error that is drawn over a progress bar is no piece of the bar above it', () => {
  const bar = 'building the parts'.padEnd(79) + 'x'
  const text = records(...[bar, 'and the rest', bar, 'still building\ra.c:1:2: error: no x'].map((msg) => ({ msg })))
  const { format, verdict } = analyse(text)
  expect(format.hardWrap).toMatchObject({ width: 80 })
  expect(verdict.causes).toMatchObject([{ line: 4, summary: 'no x' }])
})

test("a record's time is the line's", () => {
  const text = records({ msg: 'x'.repeat(500), time: '2026-03-01T10:00:00Z' }, { msg: 'a', ts: 1772359201.5 })
  const { times } = scanBlock(Buffer.from(text), compileRulebook()).stamps
  expect([...times]).toEqual([1772359200_000, 1772359201_500])
})

test('records are read under a prefix', () => {
  const text = records({ msg: 'starting' }, { msg: 'loading', error: null }, { level: 'error', msg: 'no input' })
  expect(analyse(wrapped(text, (line) => `[pod/fit/main] ${line}`)).groups).toMatchObject([{ summary: 'no input' }])
})

test('a line that only looks like JSON is read as text', () => {
  expect(analyse('{"a": 1} a.c:1:2: error: no x\n').groups).toHaveLength(1)
})

describe("cargo's JSON", () => {
  const artifact = { reason: 'compiler-artifact', package_id: 'error 1.0', target: { name: 'error' } }

  test('says that the build passed', () => {
    expect(analyse(records(artifact, { reason: 'build-finished', success: true })).verdict.outcome).toBe('succeeded')
  })

  test("gives the compiler's error", () => {
    const rendered = 'error[E0308]: mismatched types\n --> src/main.rs:2:18\n  |\n2 |     let n: u8 = "";\n'
    const message = { reason: 'compiler-message', message: { level: 'error', message: 'mismatched types', rendered } }
    const { causes } = analyse(records(artifact, message, { reason: 'build-finished', success: false })).verdict
    expect(causes).toMatchObject([
      { line: 2, summary: 'mismatched types [E0308]', source: { file: 'src/main.rs', line: 2 } },
    ])
  })
})

describe('a notebook', () => {
  const notebook = (outputs, indent) => {
    const code = { cell_type: 'code', outputs, source: ['print("a.c:9:9: error: only source")\n', 'KeyError: 9'] }
    const prose = { cell_type: 'markdown', source: ['ERROR: this is only prose'] }
    return JSON.stringify({ cells: [code, prose], metadata: {}, nbformat: 4 }, null, indent)
  }
  const raised = { output_type: 'error', ename: 'KeyError', traceback: ['\x1b[0;31mKeyError\x1b[0m: 3'] }

  test.each([0, 1, 2, '\t'])('indented by %j is its outputs, on the lines of the file', (indent) => {
    const text = notebook([{ output_type: 'stream', text: ['step 1\n', 'step 2\n'] }, raised], indent)
    const line = text.split('\n').findIndex((line) => line.includes('[0m: 3')) + 1
    expect(analyse(text).verdict.causes).toMatchObject([{ line, summary: 'KeyError: 3' }])
  })

  test('has no diagnostics in its sources', () => {
    expect(analyse(notebook([], 1)).groups).toEqual([])
  })
})

test.each([
  ['logfmt', (line) => `time="2026-03-01T10:00:00Z" level=info msg=${JSON.stringify(line)} job=7`],
  ['a field of a field, both unknown', (line) => JSON.stringify({ sev: 'info', cargo: { zeile: line } })],
])('a traceback is read from %s', (_, wrap) => {
  const { causes } = analyse(wrapped(TRACEBACK, wrap)).verdict
  expect(causes).toMatchObject([{ line: 4, summary: 'KeyError: 3', source: { file: 'fit.py', line: 3 } }])
})

test("logfmt's level and error count, and its other fields do not", () => {
  const text = 'level=info msg=ready failed=0\nlevel=error msg="no database" err="refused" try=3\n'
  expect(analyse(text).groups).toMatchObject([{ line: 2, summary: 'no database: refused' }])
})
