import { describe, expect, test } from 'vitest'
import { analyse } from '../testing/analyse.ts'
import { fixture } from '../testing/fixtures.ts'

// Written here in the runtimes' formats.
const TIME = '2026-03-01T10:00:00.123456789Z'
const RUNTIMES = {
  CRI: (text, isLast, stream = 'stderr') => `${TIME} ${stream} ${isLast ? 'F' : 'P'} ${text}\n`,
  Docker: (text, isLast, stream = 'stderr') =>
    `${JSON.stringify({ log: isLast ? `${text}\n` : text, stream, time: TIME })}\n`,
}

describe.each(Object.entries(RUNTIMES))('%s', (_, record) => {
  const stored = (text, size) =>
    text
      .trimEnd()
      .split('\n')
      .flatMap((line) =>
        (line.match(new RegExp(`.{1,${size}}`, 'g')) ?? ['']).map((piece, at, all) =>
          record(piece, at === all.length - 1),
        ),
      )
      .join('')

  test.each(['gcc-template-error', 'python-chained', 'ld-undefined-reference', 'cmake-find-package', 'cargo-borrow'])(
    '%s keeps its causes in partial records, at any block size',
    (name) => {
      const gist = ({ verdict }) => verdict.causes.map(({ summary, source }) => ({ summary, source }))
      const text = stored(fixture(name), 37)
      expect(gist(analyse(text))).toEqual(gist(analyse(fixture(name))))
      expect(analyse(text, { linesPerBlock: 3 })).toEqual(analyse(text))
    },
  )

  test("a logger's record of over 16 KB is read whole, on its first piece", () => {
    const failure = JSON.stringify({ level: 'error', msg: 'no input', batch: Array(9000).fill(100) })
    const text = stored(`{"msg":"starting"}\n{"msg":"loading"}\n${failure}`, 16 * 1024)
    expect(analyse(text).groups).toMatchObject([{ line: 3, summary: 'no input' }])
  })

  test('a piece is not joined to the other stream', () => {
    const before = stored(fixture('gcc-werror'), 60)
    const text = before + record('checking for z... ', false, 'stdout') + record('b.c:1:2: error: no z', true)
    expect(analyse(text).groups.at(-1)).toMatchObject({ line: before.split('\n').length + 1, summary: 'no z' })
  })

  test('an error at the end of a long progress bar is kept', () => {
    const bar = record('\r 50%|#####     | 5/10 [00:01<00:01]', false).repeat(40)
    const text = stored('python3 fit.py --epochs 3', 10).repeat(4) + bar + record('\rMemoryError', true)
    expect(analyse(text).groups).toMatchObject([{ line: 53, summary: 'MemoryError' }])
  })
})

test('records that all lack their line feed are lines of their own', () => {
  const text = ['cc -c a.c', 'a.c:1:2: error: no x'].map((line) => RUNTIMES.Docker(line, false)).join('')
  expect(analyse(text).groups).toMatchObject([{ line: 2, summary: 'no x' }])
})
