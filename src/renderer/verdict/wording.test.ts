import { expect, test } from 'vitest'
import { extent, whereabouts } from './wording.ts'

const target = (text: string) => ({ line: 1, text })

test('the whereabouts say each thing once, and a target without its folders', () => {
  expect(whereabouts({ phase: 'buildPhase', target: target('CMakeFiles/a.dir/a.o') })).toBe('buildPhase › a.o')
  expect(whereabouts({ phase: 'Building Grid', target: target('Grid') })).toBe('Building Grid')
  expect(whereabouts({ stream: '#7 RUN make', phase: 'RUN make' })).toBe('#7 RUN make')
  expect(whereabouts({ target: target('//solver/core:grid') })).toBe('//solver/core:grid')
  expect(whereabouts({ stream: '1', phase: 'Link' })).toBe('job 1 › Link')
  expect(whereabouts({})).toBe('')
})

test('a count is given once', () => {
  expect(extent({ count: 13, summary: 'Couldn’t match type' })).toBe('13 errors')
  expect(extent({ count: 12, summary: '12 undefined references' })).toBeUndefined()
  expect(extent({ count: 1, summary: 'Killed' })).toBeUndefined()
})
