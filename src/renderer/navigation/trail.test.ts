import { expect, test } from 'vitest'
import { EMPTY_TRAIL, leave, retrace } from './trail.ts'

test('forward undoes back', () => {
  const trail = leave(leave(EMPTY_TRAIL, 1), 50)
  const back = retrace(trail, 'back', 90)
  expect(back.line).toBe(50)
  expect(retrace(back.trail, 'forward', 50)).toEqual({ line: 90, trail })
})

test('a new jump forgets the way forward', () => {
  const { trail } = retrace(leave(EMPTY_TRAIL, 1), 'back', 50)
  expect(retrace(leave(trail, 1), 'forward', 70)).toBeUndefined()
})
