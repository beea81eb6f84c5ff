import { readFileSync, writeFileSync } from 'node:fs'
import { text } from 'node:stream/consumers'
import { expect } from 'vitest'
import { test } from './testing/scratch.ts'
import { repeated } from './user-log.ts'

test.for([
  ['one\ntwo\n', 3, 'one\n'],
  ['one\ntwo\n', 8, 'one\ntwo\n'],
  ['one\ntwo\n', 17, 'one\ntwo\none\ntwo\none\n'],
  ['one\ntwo', 6, 'one\ntwo\n'],
  ['one\ntwo', 9, 'one\ntwo\none\n'],
])('%j repeated to %i bytes ends on a whole line', async ([content, bytes, expected], { path }) => {
  writeFileSync(path, content)
  expect(await text(repeated(path, bytes))).toBe(expected)
  expect(readFileSync(path, 'utf8')).toBe(content)
})
