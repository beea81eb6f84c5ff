import { expect, test } from 'vitest'
import { fileName, formatBytes, formatDuration, plural } from './format.ts'

test.each([
  [0, '0 B'],
  [999, '999 B'],
  [22_400, '22 KB'],
  [1_000_000_000, '1.0 GB'],
])('%d bytes read as %s', (bytes, text) => expect(formatBytes(bytes)).toBe(text))

test.each([
  [500, '0.5s'],
  [9_990, '10s'],
  [59_700, '1m 0s'],
  [224_000, '3m 44s'],
  [7_500_000, '2h 5m'],
])('%d ms read as %s', (ms, text) => expect(formatDuration(ms)).toBe(text))

test('a count agrees with its noun', () => {
  expect([plural(1, 'line'), plural(12_000, 'line')]).toEqual(['1 line', '12,000 lines'])
})

test('a file name is found in a path of any system', () => {
  expect(['/ci/a.log', 'C:\\ci\\a.log', 'a.log'].map(fileName)).toEqual(['a.log', 'a.log', 'a.log'])
})
