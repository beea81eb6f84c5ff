import fc from 'fast-check'
import { expect, test } from 'vitest'
import { geometryOf, indexAfterKey, ROW_HEIGHT, topShowing } from './geometry.ts'

test('the end of the scrollbar shows the last row, however many there are', () => {
  const property = fc.property(
    fc.integer({ min: 200, max: 2e8 }),
    fc.integer({ min: 0, max: 2160 }),
    (count, height) => {
      const { contentHeight, scale } = geometryOf(count, height)
      expect(contentHeight).toBeLessThan(2 ** 23)
      expect((contentHeight - height) * scale + height).toBeCloseTo(count * ROW_HEIGHT, 2)
    },
  )
  fc.assert(property, { seed: 1 })
})

test('showing a row scrolls no further than it must', () => {
  const height = 10 * ROW_HEIGHT
  expect([2, 8, 20].map((index) => topShowing(index, 5 * ROW_HEIGHT, height) / ROW_HEIGHT)).toEqual([2, 5, 11])
})

test('keys stop at the ends of the list', () => {
  const moves = ['ArrowUp', 'ArrowDown', 'PageDown', 'End', 'x'].map((key) => indexAfterKey(key, 0, 5, 500))
  expect(moves).toEqual([0, 1, 4, 4, undefined])
})
