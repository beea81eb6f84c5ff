import { expect, test } from 'vitest'
import { atMost, compared, formatResult } from './table.ts'

const cellsOf = (result) =>
  formatResult(result)
    .split(/ *\| */)
    .slice(1, -1)

test('a ratio holds up to its limit, and not past it', () => {
  const explain = (ours) => cellsOf(compared('explain', { ours, peer: ['lnav', 4000], limit: 1.5 }))
  expect(explain(6000)).toEqual(['explain', '6.00 s', 'lnav 4.00 s', '1.50 ×', '≤ 1.5 ×', 'held'])
  expect(explain(6001).at(-1)).toBe('MISSED')
})

test('a figure that could not be read is a miss', () => {
  expect(atMost('memory', NaN, 400).held).toBe(false)
  expect(compared('explain', { ours: NaN, peer: ['lnav', 1], limit: 1 }).held).toBe(false)
})
