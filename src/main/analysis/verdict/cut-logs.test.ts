/** A log that stops early. Each case has its counterpart, in which the same error is a failure. */
import { describe, expect, test } from 'vitest'
import { analyse } from '../testing/analyse.ts'
import { fixture } from '../testing/fixtures.ts'

const verdictOf = (...lines) => analyse(lines.flat().join('\n')).verdict
const outcomeOf = (...lines) => verdictOf(...lines).outcome
const NO_HEADER = 'gpu.c:1:10: fatal error: nvml.h: No such file or directory'
const MAKE_FAILED = 'make: *** [Makefile:2: all] Error 1'
const raised = (error, within = '<module>') => [
  'Traceback (most recent call last):',
  `  File "a.py", line 3, in ${within}`,
  error,
]

describe('a command that may fail', () => {
  test.each(['true', ':', 'echo "no GPU"'])('does not fail the run: || %s', (otherwise) => {
    expect(outcomeOf(`cc -c gpu.c || ${otherwise}`, NO_HEADER)).toBe('unknown')
  })

  test.each(['exit 1', 'echo no; exit 1', 'echo no && false', 'echo "Build failed"'])(
    'is not one with || %s',
    (otherwise) => {
      expect(outcomeOf(`cc -c gpu.c || ${otherwise}`, NO_HEADER)).toBe('failed')
    },
  )

  test("excuses no other command's error, and none that is reported", () => {
    expect(outcomeOf('rm -f old.o || true', NO_HEADER)).toBe('failed')
    expect(verdictOf('cc -c gpu.c || true', NO_HEADER, MAKE_FAILED).causes).toMatchObject([{ line: 2 }])
  })

  test('covers the sub-make that it starts, until that has left', () => {
    const entered = ['make -C gpu || true', "make[1]: Entering directory '/p/gpu'"]
    expect(outcomeOf(entered, NO_HEADER, 'make[1]: *** [Makefile:2: gpu.o] Error 1')).toBe('unknown')
    expect(outcomeOf(entered, "make[1]: Leaving directory '/p/gpu'", NO_HEADER)).toBe('failed')
  })
})

describe('an error that its driver has yet to report', () => {
  const PANIC = ['panic: no input', '', 'goroutine 7 [running]:', '\t/src/a.go:9 +0x1d']
  const NO_FILE = "cp: cannot stat 'a.txt': No such file or directory"
  const NIX = ["building '/nix/store/a1-z-1.0.drv'..."]

  test.each([
    ['a CI step', ['##[group]Run ./check'], raised('KeyError: 3', 'probe'), 4],
    ['go test', ['=== RUN   TestRead'], PANIC, 2],
    ["Julia's tests", ['     Testing Running tests...'], ['┌ Error: no device'], 2],
    ['make, which prints commands bare', ['cc -c a.c', 'cp a.txt out'], [NO_FILE], 3],
    ['a configure phase', [...NIX, 'Running phase: configurePhase'], [NO_HEADER], 3],
  ])('is no failure yet, but is pointed out: %s', (_, driver, error, line) => {
    expect(verdictOf(driver, error)).toMatchObject({ outcome: 'unknown', causes: [], unreportedError: { line } })
    expect(outcomeOf(error)).toBe('failed')
    expect(verdictOf(driver, error, MAKE_FAILED).causes[0].line).toBe(line)
  })

  test.each([
    ['an uncaught exception', '##[group]Run ./check', raised('KeyError: 3'), 4],
    ['a CUDA error', 'Test project /b', ['CUDA error: an illegal memory access was encountered'], 2],
    ["go test's time-out", '=== RUN   TestRead', ['panic: test timed out after 10m0s', ...PANIC.slice(1)], 2],
  ])('is a failure if the log ends as its program dies: %s', (_, driver, error, line) => {
    expect(verdictOf(driver, error).causes).toMatchObject([{ line }])
  })

  test('is no failure if the step goes on after its program died', () => {
    const more = ['host', 'disk', 'queue', 'quota', 'node', 'user'].flatMap((word) => [
      `the ${word}`,
      `${word} is fine`,
    ])
    expect(outcomeOf('##[group]Run ./check', raised('KeyError: 3'), more)).toBe('unknown')
  })

  test('is a failure if a shell ran it, or the driver has finished', () => {
    expect(outcomeOf('cp a.txt out', NO_FILE)).toBe('failed')
    expect(outcomeOf('+ cp a.txt out', NO_FILE)).toBe('failed')
    expect(outcomeOf('=== RUN   TestRead', 'ok  \tz\t0.01s', PANIC)).toBe('failed')
    const cargo = ['     Running unittests src/lib.rs (target/debug/deps/z-1)', 'test result: ok. 3 passed; 0 failed']
    expect(outcomeOf(cargo, raised('KeyError: 3'))).toBe('failed')
  })

  test("is a failure if it is a compiler's, outside a configure phase that a driver runs", () => {
    expect(outcomeOf('##[group]Run ./configure && make', NO_HEADER)).toBe('failed')
    expect(outcomeOf(NIX, 'Running phase: buildPhase', NO_HEADER)).toBe('failed')
    expect(outcomeOf('Running phase: configurePhase', NO_HEADER)).toBe('failed')
  })

  test("includes an inner tool's failure, once the step has run on and on", () => {
    const failure = [NO_HEADER, MAKE_FAILED]
    const jobs = (length) => Array.from({ length }, (_, at) => `cc -c part${at}.c`)
    expect(outcomeOf('##[group]Run ./ci', failure, jobs(8))).toBe('failed')
    expect(verdictOf('##[group]Run ./ci', failure, jobs(90))).toMatchObject({
      outcome: 'unknown',
      unreportedError: { line: 2 },
    })
    expect(outcomeOf(failure, jobs(90))).toBe('failed')
    expect(outcomeOf('##[group]Run ninja -k 0', 'FAILED: gpu.o', 'cc -c gpu.c', NO_HEADER, jobs(90))).toBe('failed')
    const epilogue = Array.from({ length: 900 }, (_, at) => `saved ${at.toString(26).replace(/\d/g, 'z')}`)
    expect(outcomeOf('##[group]Run ./ci', failure, epilogue)).toBe('failed')
  })

  test('is not pointed out once the run has got past it', () => {
    const jobs = ['a', 'b', 'c', 'd'].map((name) => `cc -c ${name}.c`)
    expect(verdictOf('##[group]Run ./ci', raised('KeyError: 3'), jobs).unreportedError).toBeUndefined()
  })
})

describe('an error that the run got past', () => {
  test('is a comment in a job script that prints itself', () => {
    const comments = fixture('gcc-template-error')
      .trimEnd()
      .split('\n')
      .filter((line) => !line.includes('***'))
      .map((line) => `# ${line}`)
    expect(outcomeOf(comments, 'module load cuda')).toBe('failed')
    expect(outcomeOf('#!/bin/bash', comments, 'module load cuda')).toBe('unknown')
    expect(outcomeOf('#!/bin/bash', comments, 'module load cuda', raised('KeyError: 3'))).toBe('failed')
  })

  test('is a test that passes when it is tried again', () => {
    const failed = ['Test project /b', '1/2 Test #1: connects ....***Failed    0.01 sec']
    expect(outcomeOf(failed, '    Test #1: connects ....   Passed    0.01 sec')).toBe('unknown')
    expect(outcomeOf(failed, '2/2 Test #2: starts ....   Passed    0.01 sec')).toBe('failed')
  })

  test('is that of a part which is left out', () => {
    expect(outcomeOf(NO_HEADER, 'warning: build_ext: building extension "gpu" failed: exit code 1')).toBe('unknown')
    expect(outcomeOf(raised("ImportError: no module 'depth'"), 'Failed to import plugin depth')).toBe('unknown')
    expect(outcomeOf(raised('KeyError: 3'), 'Failed to import plugin depth')).toBe('failed')
  })
})

describe("a tool's word of success", () => {
  const PASSED = '===== 3 passed in 0.12s ====='

  test.each(['Deploying to staging', 'uploading app.jar', '==> Package', '+ ./deploy.sh staging'])(
    'closes no log that stops in a later stage: %s',
    (stage) => {
      expect(outcomeOf(PASSED, stage, 'host: web-1')).toBe('unknown')
      expect(outcomeOf(PASSED, stage, 'host: web-1', 'All done')).toBe('succeeded')
    },
  )

  test('may be followed by tidying up', () => {
    expect(outcomeOf(PASSED, '+ rm -rf scratch', 'Cleaning up')).toBe('succeeded')
  })

  test("is not Spack's list of what was installed already", () => {
    expect(outcomeOf('[+] /opt/spack/z-1.0-abc')).toBe('unknown')
    expect(outcomeOf('==> z: Successfully installed z-1.0-abc', '[+] /opt/spack/z-1.0-abc')).toBe('succeeded')
  })

  test('does not speak for the runner around it', () => {
    expect(outcomeOf('[  PASSED  ] 3 tests.')).toBe('succeeded')
    expect(outcomeOf('Test project /b', '1: [  PASSED  ] 3 tests.')).toBe('unknown')
  })
})

test('under make -k, a failed run lasts until make says what it gave up', () => {
  expect(analyse(fixture('make-retry-pass')).verdict.runs).toMatchObject([
    { endLine: 8, outcome: 'failed' },
    { line: 9 },
  ])
})
