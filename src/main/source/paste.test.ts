import { existsSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { restorePaste } from './paste.ts'
import { scratch } from './testing/files.ts'

const LINES = [
  'unpacking source archive /nix/store/2b3m4q5x6d7k8v9s10w11y12z13a14c15-saxpy-1.2.3',
  'source root is saxpy-1.2.3',
  '-- The CUDA compiler identification is NVIDIA 12.4.131',
  '-- Configuring done (5.6s)',
  '[ 16%] Building CUDA object CMakeFiles/saxpy.dir/saxpy.cu.o',
  'saxpy.cu(7): error: identifier "alpha" is undefined',
  '    y[i] = alpha * x[i];',
  '',
  '1 error detected in the compilation of "saxpy.cu".',
  'make[2]: *** [CMakeFiles/saxpy.dir/build.make:11: saxpy.cu.o] Error 2',
  'make[1]: *** [CMakeFiles/Makefile2:83: all] Error 2',
  'make: *** [Makefile:91: all] Error 2',
]
const textOf = (lines) => lines.map((line) => `${line}\n`).join('')
const glued = (lines, first = 1) => lines.map((line, index) => `${first + index}${line}`).join('')

test.each([
  ['glued into one line', glued(LINES)],
  ['from the middle of a log', glued(LINES, 995)],
  ['with each number on a line of its own', textOf(LINES.flatMap((line, index) => [index + 1, line]))],
])('restores a paste %s', (_, paste) => {
  expect(restorePaste(paste)).toEqual({ text: textOf(LINES), numberedLines: LINES.length })
})

test('restores lines that start with a timestamp', () => {
  const lines = LINES.map((line, index) => `2025-03-04T10:11:${10 + index}Z ${line}`)
  expect(restorePaste(glued(lines))?.text).toBe(textOf(lines))
})

test('keeps the text around a paste, and puts section titles on their own lines', async () => {
  const [before, after] = [LINES.slice(0, 2), LINES.slice(2)]
  const paste = `Build 7\r\nunpackPhase\r\n${glued(before)}buildPhase\r\n${glued(after, 3)}\r\nSign in\r\n`
  const source = await scratch().openBytes(paste)
  expect(source.text).toBe(textOf(['Build 7', 'unpackPhase', ...before, 'buildPhase', ...after, 'Sign in']))
  expect(source.notices).toEqual([{ id: 'restored', text: expect.stringContaining('12 lines were restored') }])
})

const counted = (format, separator = '\n') => Array.from({ length: 200 }, (_, n) => format(n + 1)).join(separator)
test.each([
  ["npm's debug log", counted((n) => `${n} verbose stack at module ${n}`)],
  ["ctest's prefixes", counted((n) => `${n}: Test command: ./unit`)],
  ["MSBuild's prefixes", counted((n) => `${n}>Compiling kernel.cu`)],
  ['a table of steps', counted((n) => `${n}\tloss=0.${n}\tlr=0.001`)],
  ['elapsed times', counted((n) => `${n}s waiting for the lock`)],
  ['dates', counted((n) => `2025-01-02 10:00:${n} compiling unit ${n}`)],
  ['a sequence', counted(String)],
  ['numbered objects on one line', `1 link step: ${counted((n) => `obj/generated_unit${n + 1}.o`, ' ')}`],
  ['a progress bar', `${counted((n) => `${n}% downloading the toolkit`, '\r')}\n`],
  ['a counter that escapes redraw', counted((n) => `${n} objects were received`, '\x1b[0G')],
  ['a list on one line', counted((n) => `${n} tests have passed`, ', ')],
])('leaves %s alone', (_, log) => {
  expect(restorePaste(log)).toBeUndefined()
})

test('restores any lines that hold no digits', () => {
  const line = fc.stringMatching(/^[A-Z][a-z]{3,9}( [a-z./-]{2,12}){1,6}[a-z]$/)
  const property = fc.property(fc.array(line, { minLength: 10, maxLength: 60 }), fc.nat(99_000), (lines, skipped) => {
    expect(restorePaste(glued(lines, skipped + 1))?.text).toBe(textOf(lines))
  })
  fc.assert(property, { seed: 1 })
})

test('takes nothing from any text but digits and line ends', () => {
  const piece = fc.oneof(
    fc.string(),
    fc.nat(30).map(String),
    fc.constantFrom('\n', '\n\n', 'buildPhase\n', 'Some text'),
  )
  const line = fc.oneof(
    { weight: 3, arbitrary: fc.constantFrom(...LINES) },
    fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join('')),
  )
  const rest = (text) => text.replace(/[\d\n]/g, '')
  let restored = 0
  const property = fc.property(fc.array(line, { minLength: 8, maxLength: 40 }), (lines) => {
    const paste = restorePaste(glued(lines))
    if (paste) restored++
    expect(rest(paste?.text ?? glued(lines))).toBe(rest(glued(lines)))
  })
  fc.assert(property, { seed: 2, numRuns: 500 })
  expect(restored).toBeGreaterThan(50)
})

test.each([
  ['one digit', '1'.repeat(1e6)],
  ['a short cycle', '1234567890'.repeat(1e5)],
  ['all the numbers', Array.from({ length: 150_000 }, (_, n) => n + 1).join('')],
])('gets through a megabyte of %s', (_, text) => {
  expect(restorePaste(text)).toBeUndefined()
})

const SAMPLE = '../shared/corpus/samples/nix-cublas-pasted.log'
test.skipIf(!existsSync(SAMPLE))("restores the corpus's pasted sample", async () => {
  const { text, notices } = await scratch().open(SAMPLE)
  expect(notices[0].text).toContain('103 lines')
  expect(text.match(/^\w+Phase$/gm)).toHaveLength(6)
  expect(text).not.toMatch(/^[\d.]/m)
})
