import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { expect } from 'vitest'
import { test } from './testing/scratch.ts'
import { makeLog } from './make-log.ts'

test('writes the bytes that the published figures were measured on', ({ path }) => {
  const facts = makeLog(path, 2)
  expect(createHash('sha256').update(readFileSync(path)).digest('hex')).toBe(
    'bc8b27443fcf67c2057361eac92ed351b0acc3f18520e11e46cc96ae2c371899',
  )
  expect(facts).toEqual({
    bytes: 2000188,
    lines: 20263,
    causeLine: 17006,
    warnings: 2763,
    needle: 'zqxjkkxxjj',
    needleLine: 12499,
  })
})
