import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { analyse } from './testing/analyse.ts'
import { FIXTURES } from './testing/fixtures.ts'

/** Where the verdict and the label still differ. Each stays in the run, so that mending one is noticed. */
const KNOWN_MISSES = {
  'clang-template-error': 'lands on the first error; the label names the second, which it follows from',
}

/** Builds that passed without a word to say so. Faultline sees no exit status, so it must answer `unknown`. */
const SILENT_PASSES = [
  'automake-check-pass',
  'cabal-warnings-pass',
  'caught-at-start',
  'curl-retry-pass',
  'dpkg-pass',
  'make-optional-object-pass',
  'make-optional-submake-pass',
  'make-retry-pass',
  'nix-probes-pass',
  'nvcc-warnings-pass',
  'ptxas-spills-pass',
  'python-logged-traceback-pass',
  'rpmbuild-pass',
]

function expectLabelledVerdict({ name, text, outcome, cause, says }) {
  const { verdict } = analyse(text)
  expect(verdict.outcome).toBe(outcome === 'incomplete' || SILENT_PASSES.includes(name) ? 'unknown' : outcome)
  if (outcome !== 'failed') return
  const [{ line, summary }] = verdict.causes
  if (says) expect(summary).toContain(says)
  else
    expect(
      cause.some(([first, last]) => first <= line && line <= last),
      `line ${line}`,
    ).toBe(true)
}

describe('the verdict agrees with the label', () => {
  for (const fixture of FIXTURES) {
    const run = fixture.name in KNOWN_MISSES ? test.fails : test
    run(fixture.name, () => expectLabelledVerdict(fixture))
  }
})

test('the whole analysis is the same at any block size', () => {
  const logs = fc.array(fc.constantFrom(...FIXTURES), { minLength: 1, maxLength: 3 })
  fc.assert(
    fc.property(logs, fc.integer({ min: 1, max: 40 }), (fixtures, linesPerBlock) => {
      const text = fixtures.map((fixture) => fixture.text).join('')
      expect(analyse(text, { linesPerBlock })).toEqual(analyse(text))
    }),
    { seed: 2, numRuns: 80 },
  )
})

const WRAPPERS = {
  githubTimestamp: (line, at) => `2025-03-01T10:${String(at % 60).padStart(2, '0')}:00.1234567Z ${line}`,
  jenkinsTimestamp: (line) => `[2025-03-01T10:00:00.123Z] ${line}`,
  clock: (line) => `10:00:00 ${line}`,
  colour: (line) => `\x1b[1;31m${line.replace(' ', '\x1b[0m \x1b[32m')}\x1b[0m\x1b(B`,
  crlf: (line) => `${line}\r`,
  docker: (line, at) => `#12 ${(at / 7).toFixed(3)} ${line}`,
  nix: (line) => `blur> ${line}`,
  rank: (line) => `[rank3]: ${line}`,
}

/** A prefix goes before a line, so a terminal's redraws would overwrite it. A notebook is no stream of lines. */
const WRAPPABLE = FIXTURES.filter(({ file, text }) => file.endsWith('.log') && !/\r|\x1b\[\d*G/.test(text))

const gist = ({ verdict }) => ({
  outcome: verdict.outcome,
  causes: verdict.causes.map(({ line, rule, count, kind, signature, source }) => ({
    line,
    rule,
    count,
    kind,
    signature,
    source,
  })),
})

test('wrapping a log leaves its verdict alone', () => {
  const wrappers = fc.uniqueArray(fc.constantFrom(...Object.keys(WRAPPERS)), { minLength: 1, maxLength: 3 })
  fc.assert(
    fc.property(fc.constantFrom(...WRAPPABLE), wrappers, ({ text }, names) => {
      const wrap = (line, at) => names.reduce((wrapped, name) => WRAPPERS[name](wrapped, at), line)
      const wrapped = text.replace(/\n$/, '').split('\n').map(wrap).join('\n')
      expect(gist(analyse(wrapped))).toEqual(gist(analyse(text)))
    }),
    { seed: 3, numRuns: 600 },
  )
})
