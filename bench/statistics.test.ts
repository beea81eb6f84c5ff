import { expect, test } from 'vitest'
import { median, medians, percentile95 } from './statistics.ts'

test('the median orders by size, and splits an even count', () => {
  expect(median([100, 9, 20])).toBe(20)
  expect(median([4, 1, 2, 100])).toBe(3)
})

test('the 95th percentile leaves out one sample in twenty', () => {
  expect(percentile95(Array.from({ length: 40 }, (_, index) => 40 - index))).toBe(38)
  expect(percentile95([7])).toBe(7)
})

test('no samples make no figure', () => {
  expect(() => percentile95([])).toThrow('nothing was measured')
})

test('each figure of a round gets its own median', async () => {
  const rounds = [
    { ours: 1, peer: 30 },
    { ours: 9, peer: 20 },
    { ours: 2, peer: 10 },
  ]
  expect(await medians(3, async () => rounds.shift())).toEqual({ ours: 2, peer: 20 })
})
