import fc from 'fast-check'
import { expect, test } from 'vitest'
import { flagRuns, Shortened, storeHashes } from './shortening.ts'

const STORE_PATH = `/nix/store/${'a1'.repeat(16)}-zlib/lib`
const COMMAND = `nvcc ${'-I/opt/project/include '.repeat(8)}-gencode arch=compute_90,code=sm_90 -c a.cu -o a.o ${STORE_PATH}`

const shortened = (kept = []) => new Shortened(COMMAND, [...flagRuns(COMMAND), ...storeHashes(COMMAND)], kept)

test('a long command keeps its program, its input and its output', () => {
  expect(shortened().text).toBe('nvcc … 9 flags … -c a.cu -o a.o /nix/store/…-zlib/lib')
})

test('a match is never left out', () => {
  const start = COMMAND.indexOf('sm_90')
  expect(shortened([{ start, end: start + 5 }]).text).toContain('sm_90')
})

test('a column outside the elisions maps to the same character and back', () => {
  const line = shortened()
  fc.assert(
    fc.property(fc.nat(COMMAND.length - 1), (column) => {
      fc.pre(line.elisions.every(({ start, end }) => column < start || column >= end))
      expect(line.text[line.toShort(column)]).toBe(COMMAND[column])
      expect(line.toFull(line.toShort(column))).toBe(column)
    }),
    { seed: 1 },
  )
})
