import { describe, expect, test } from 'vitest'
import { assembleText } from '../in-memory.ts'
import { compileRulebook } from '../rules/rulebook.ts'
import { LineLookup } from '../scan/line-lookup.ts'
import { analyse } from '../testing/analyse.ts'
import { fixture, FIXTURES } from '../testing/fixtures.ts'
import { FEATURES, NO_FAILURE_FEATURES } from './features.ts'
import { judge } from './judge.ts'
import { runsOf } from './restarts.ts'
import WEIGHTS from './weights.json' with { type: 'json' }

const verdictOf = (...lines) => analyse(lines.flat().join('\n')).verdict
const raised = (error) => ['Traceback (most recent call last):', '  File "fit.py", line 3, in <module>', error]
const TIMEOUT = '[E a.cpp:5] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=4)'
const MAKE_FAILED = 'make: *** [Makefile:4: mesh.o] Error 1'
/** A word for each number, so that no two lines are worded alike. */
const wordOf = (number) => String(number).replace(/\d/g, (digit) => 'abcdefghij'[digit])
const listOf = (length, lineOf) => Array.from({ length }, (_, at) => lineOf(wordOf(at)))

describe('the model', () => {
  test('has one weight for each feature, and refining turned none round', () => {
    expect(Object.keys(WEIGHTS).sort()).toEqual(Object.keys({ ...FEATURES, ...NO_FAILURE_FEATURES }).sort())
    for (const [name, { hand, refined }] of Object.entries(WEIGHTS)) expect(hand * refined, name).toBeGreaterThan(0)
  })

  test('traces a score as the sum of its features, with the cause first', () => {
    const { trace, verdict } = analyse(fixture('torchrun-one-rank'))
    expect(trace[0].line).toBe(verdict.causes[0].line)
    expect(trace.filter(({ line }) => line === undefined)).toHaveLength(1)
    for (const { score, features } of trace)
      expect(features.reduce((sum, { value, weight }) => sum + value * weight, 0)).toBeCloseTo(score, 0)
  })

  test('says why in the words of its features, and names no rule', () => {
    const jobs = ['a', 'b', 'c', 'd'].map((name) => `cc -c ${name}.c`)
    const [cause] = verdictOf('probe.c:1:1: error: no', jobs, 'mesh.c:9:5: error: no', MAKE_FAILED).causes
    expect(cause.reasons).toEqual([
      'It is an error that its tool stops on.',
      'A failure is reported after it, on line 7.',
      'Line 1 was passed over: work went on after it.',
    ])
    for (const { text, name } of FIXTURES.filter((_, at) => at % 5 === 0)) {
      for (const { reasons, rule } of analyse(text).verdict.causes) {
        expect(reasons, name).not.toHaveLength(0)
        expect(reasons.join(' '), name).not.toContain(rule)
      }
    }
  })

  test.each([0, 30, 100, 101, 1000, 20_000])('has no cliff at %i lines', (length) => {
    const chatter = listOf(length, (word) => `monitor: sample ${word} taken`)
    expect(verdictOf(raised('ValueError: empty shard'), chatter).causes[0].line).toBe(3)
    expect(verdictOf(raised('ValueError: empty shard'), chatter, TIMEOUT).causes[0].line).toBe(3)
  })

  test('keeps a cause that has thousands of errors of its own sort on each side', () => {
    const noise = listOf(4000, (word) => `ERROR: cache miss ${word}\nstep 1 loss 0.1`)
    expect(verdictOf(noise, raised('KeyError: 3'), 'srun: error: n1: task 0: Killed', noise).causes[0].line).toBe(8003)
    expect(verdictOf(noise, 'ERROR: the table is full', MAKE_FAILED, noise).causes[0].line).toBe(8001)
  })

  test('holds a bounded number of clues', () => {
    const { findings } = analyse(listOf(30_000, (word) => `ERROR: cache miss ${word}`).join('\n'))
    expect(findings.clues.length).toBeLessThan(2500)
  })
})

describe('causes', () => {
  const causeLines = (...lines) => verdictOf(...lines).causes.map(({ line }) => line)

  test('unrelated errors in one file are separate, but not those after the compiler has lost its way', () => {
    const unrelated = "mesh.c:40:9: error: too few arguments to function 'blur'"
    expect(causeLines("mesh.c:9:5: error: 'cells' undeclared", unrelated, MAKE_FAILED)).toEqual([1, 2])
    expect(causeLines("mesh.c:9:5: error: expected ';' before 'int'", unrelated, MAKE_FAILED)).toEqual([1])
  })

  test('errors of one sort are one cause, which lists each distinct message', () => {
    const errors = ['cells', 'faces', 'cells'].map((name, at) => `mesh.c:${9 * at + 1}:5: error: '${name}' undeclared`)
    expect(verdictOf(errors, MAKE_FAILED).causes).toMatchObject([
      {
        count: 3,
        messages: [
          { line: 1, text: "'cells' undeclared" },
          { line: 2, text: "'faces' undeclared" },
        ],
      },
    ])
  })

  test('errors of one sort stay one cause in a log that begins with them', () => {
    const error = (line, type) => [`src/A.hs:${line}:7: error:`, `    * Couldn't match type ${type}`, '    * In f']
    expect(verdictOf(error(9, 'A'), error(12, 'A'), error(30, 'B')).causes).toMatchObject([{ line: 1, count: 3 }])
  })

  test("under make -k, another target's failure is no consequence", () => {
    const [cause] = verdictOf('mesh.c:9:5: error: no', MAKE_FAILED, 'make: *** [Makefile:9: docs] Error 1').causes
    expect(cause.consequences).toMatchObject([{ line: 2 }])
  })

  test('an exception gives way to the one that it carries', () => {
    const outer = raised('RuntimeError: the worker could not start:')
    expect(causeLines(outer, raised('ImportError: no kernels'))[0]).toBe(6)
    expect(causeLines(raised('RuntimeError: no device'), raised('ImportError: no kernels'))[0]).toBe(3)
  })

  test("an unknown tool's tally gives way to what it counts", () => {
    const exit = '##[error]Process completed with exit code 1.'
    expect(causeLines('links FAILED on page 3', 'checked the index', '1 of 9 pages failed', exit)[0]).toBe(1)
  })

  test('an exception that is passed on twice is not hidden by the words above it', () => {
    const passedOn = 'RuntimeError: Caught KeyError in DataLoader worker process 0.'
    expect(causeLines('could not finish the job', passedOn, passedOn, 'KeyError: 3')[0]).toBe(4)
  })

  test('a server that answers requests after an error has survived it', () => {
    const served = 'INFO:     10.0.0.7:4100 - "POST /generate HTTP/1.1" 200 OK'
    expect(causeLines('ERROR: the prompt is too long')).toEqual([1])
    expect(causeLines('ERROR: the prompt is too long', served, served)).toEqual([])
  })

  test('a signal is seen on the end of a progress bar', () => {
    expect(verdictOf(' 9%|█ | 9/99 [00:01<00:02, 3.1it/s]Segmentation fault (core dumped)').outcome).toBe('failed')
  })
})

describe('success', () => {
  const PIP = ['Collecting numpy', 'Installing collected packages: numpy', 'Successfully installed numpy-2.1']
  const outcomeOf = (...lines) => verdictOf(...lines).outcome

  test('of pip clears no failure of a make that pip did not run', () => {
    const failure = ['mesh.c:9:5: error: no', MAKE_FAILED]
    expect(outcomeOf(failure, PIP)).toBe('failed')
    expect(outcomeOf('Building wheels for collected packages: mesh', failure, PIP)).toBe('succeeded')
  })

  test('of a tool that only prepares closes no log that goes on', () => {
    expect(outcomeOf(PIP)).toBe('succeeded')
    expect(outcomeOf(PIP, 'All packages are in place', 'Running the training on one GPU')).toBe('unknown')
  })

  test('of a tool that only prepares may be followed by its own notices alone', () => {
    expect(outcomeOf(PIP, '', '[notice] A new release of pip is available: 24.0 -> 25.1')).toBe('succeeded')
    expect(outcomeOf(PIP, 'Starting training')).toBe('unknown')
  })

  test.each([PIP.at(-1), '[INFO] BUILD SUCCESS'])('clears no crash from before its tool began: %s', (success) => {
    expect(outcomeOf(raised('KeyError: 3'), success)).toBe('failed')
  })

  test('is only the outermost driver’s to declare', () => {
    expect(outcomeOf('##[group]Run pip install numpy', PIP)).toBe('unknown')
  })

  test('is not denied either while a driver has yet to report', () => {
    expect(outcomeOf('##[group]Run ./check', 'error: no cache to restore')).toBe('unknown')
    expect(outcomeOf('error: no cache to restore')).toBe('failed')
  })
})

describe('the logs of a job are judged together', () => {
  function judged(...logs) {
    const rulebook = compileRulebook()
    const runs = logs.map((lines) => {
      const assembled = assembleText(lines.join('\n'), rulebook)
      return runsOf(assembled.findings, new LineLookup(rulebook, assembled.lines)).at(-1)
    })
    const { outcome, causes } = judge(runs)
    return { outcome, log: runs.indexOf(causes[0]?.candidate.run) }
  }

  test("one log's error beats another's time-out, and another's success", () => {
    expect(judged([TIMEOUT], raised('KeyError: 3'))).toEqual({ outcome: 'failed', log: 1 })
    expect(judged(raised('KeyError: 3'), ['Total wall time: 0:12:31'])).toEqual({ outcome: 'failed', log: 0 })
  })

  test('the first by the clock wins, unless by a few seconds', () => {
    const at = (time, error) => raised(error).map((line) => `2026-03-01 10:${time} ${line}`)
    expect(judged(at('09:00', 'KeyError: 3'), at('01:00', 'OSError: gone')).log).toBe(1)
    expect(judged(at('01:02', 'KeyError: 3'), at('01:00', 'OSError: gone')).log).toBe(0)
  })
})

test('a traceback under "retrying" was only logged if each of its copies stands under one', () => {
  const [retrying, timeout] = ['ERROR the upload failed, retrying', raised('TimeoutError: busy')]
  expect(verdictOf(retrying, timeout, retrying, timeout).outcome).toBe('unknown')
  expect(verdictOf(retrying, timeout).outcome).toBe('failed')
  expect(verdictOf(timeout, retrying, timeout, retrying, timeout).outcome).toBe('failed')
  expect(verdictOf(retrying, timeout, retrying, timeout, timeout).outcome).toBe('failed')
})

test('a script that copies its results after a crash has not recovered', () => {
  const epilogue = listOf(150, (word) => `copying results/${word}.bin to the archive`)
  expect(verdictOf(raised('KeyError: 3'), epilogue).causes).toMatchObject([{ line: 3 }])
})

test("the JVM's wrapper exception gives way to the innermost", () => {
  const { causes } = verdictOf(
    'Exception in thread "main" java.util.concurrent.ExecutionException: task failed',
    '\tat a.Main.main(Main.java:9)',
    'Caused by: java.lang.IllegalStateException: pool closed',
    '\tat a.Pool.take(Pool.java:44)',
    '\t... 1 more',
  )
  const summary = 'java.lang.IllegalStateException: pool closed'
  expect(causes).toMatchObject([{ line: 3, summary, source: { file: 'Pool.java', line: 44 }, note: { line: 1 } }])
})

describe('confidence', () => {
  const confidenceOf = (...lines) => verdictOf(...lines).causes[0].confidence

  test('is not lowered by jobs that only finish before the report', () => {
    const jobs = ['a', 'b', 'c'].map((name) => `cc -c ${name}.c`)
    expect(confidenceOf('mesh.c:9:5: error: no', jobs, MAKE_FAILED)).toBe('high')
    expect(confidenceOf('mesh.c:9:5: error: no', jobs, 'zgen gives up', MAKE_FAILED)).toBe('medium')
  })

  test('in a failed test is not lowered by the crash that it died of', () => {
    expect(confidenceOf('--- FAIL: TestRead (0.00s)', 'panic: no input', 'FAIL\tz\t0.01s')).toBe('high')
  })
})

test('each target that fails under make -k is as sure as the first', () => {
  const failed = (name) => [
    `cc -c ${name}.c`,
    `${name}.c:9:5: error: no ${name}`,
    `make: *** [Makefile:2: ${name}.o] Error 1`,
  ]
  const { causes } = verdictOf(failed('mesh'), failed('grid'))
  expect(causes).toMatchObject([
    { line: 2, confidence: 'high' },
    { line: 5, confidence: 'high' },
  ])
})

describe('a peer that was lost', () => {
  const ofRank = (rank, lines) => lines.map((line) => `[rank${rank}]: ${line}`)
  const LOST = raised('RuntimeError: [gloo/transport/tcp/pair.cc:538] Read error: Connection reset by peer')
  const exited = (code) =>
    `E0101 10:00:00.000 7 api.py:984] failed (exitcode: ${code}) local_rank: 1 (pid: 9) of binary: python`

  test('is the cause if its launcher says that it was killed', () => {
    expect(verdictOf(ofRank(0, LOST), exited(-9)).causes).toMatchObject([{ line: 4, kind: 'host-memory' }])
    expect(verdictOf(ofRank(0, [TIMEOUT]), exited(-9)).causes[0].line).toBe(2)
    expect(verdictOf(ofRank(0, [TIMEOUT]), exited(-6)).causes[0].line).toBe(1)
    expect(verdictOf(ofRank(1, raised('KeyError: 3')), exited(-9)).causes[0].line).toBe(3)
  })

  test.each(
    [
      raised('RuntimeError: [gloo/transport/tcp/unbound_buffer.cc:81] Timed out waiting 1800000ms for recv'),
      raised('torch.distributed.elastic.rendezvous.api.RendezvousConnectionError: The connection has failed.'),
      [
        'F0102 10:05:03.1 71 client.h:80] Terminating process because the JAX distributed service detected fatal errors.',
      ],
    ].map((lines) => [lines.at(-1), lines]),
  )('is the cause though its error is printed after %s', (_, waited) => {
    expect(verdictOf(ofRank(0, waited), ofRank(1, raised('KeyError: 3'))).causes[0].summary).toBe('KeyError: 3')
  })
})

test('the member of an exception group is the cause', () => {
  const group = ['  | ExceptionGroup: unhandled errors in a TaskGroup (1 sub-exception)', '  +-+------- 1 -------']
  expect(verdictOf(group, '    | KeyError: 3', '    +----------').causes).toMatchObject([
    { line: 3, summary: 'KeyError: 3', tool: 'python' },
  ])
})

test('a server that turns a request down has survived its error', () => {
  const logged = ['Traceback (most recent call last):', '  File "api.py", line 3, in serve', 'ValueError: too long']
  const answered = (status) => [`10.0.0.7:4100 - "POST /generate HTTP/1.1" ${status}`, 'Shutting down']
  expect(verdictOf(logged, answered(400)).outcome).toBe('unknown')
  expect(verdictOf(logged, answered(500)).outcome).toBe('failed')
})

describe('a word of success does not hide', () => {
  test('what a checker found in the program that passed', () => {
    const found = ['========= Invalid __global__ write of size 4 bytes', '=========     at add() in a.cu:9', '']
    expect(verdictOf(found, 'Result = PASS', '========= ERROR SUMMARY: 1 error').causes).toMatchObject([{ line: 1 }])
  })

  test('an exit status that a script prints after it', () => {
    expect(verdictOf('Result = PASS', 'Job ended with exit code 3').outcome).toBe('failed')
    expect(verdictOf('Result = PASS', 'Job ended with exit code 0').outcome).toBe('succeeded')
  })

  test("a failed phase of CodeBuild's, whose last phase runs anyway", () => {
    const failure = [
      'sh: 4: ./build.sh: not found',
      '[Container] 2025/01/02 10:00:04.1 Phase complete: BUILD State: FAILED',
    ]
    expect(verdictOf(failure, 'Build completed').causes).toMatchObject([{ line: 1 }])
  })
})
