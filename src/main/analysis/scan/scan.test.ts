import { expect, test } from 'vitest'
import { Rulebook } from '../rules/rulebook.ts'
import { scanBlock } from './scan.ts'
import { FIXTURES } from '../testing/fixtures.ts'
import { TOOLCHAINS } from '../rules/toolchains/index.ts'

test('a block scans the same whatever its thread has seen before', () => {
  const blocks = FIXTURES.map(({ text }) => Buffer.from(text))
  const [forwards, backwards] = [new Rulebook(TOOLCHAINS, []), new Rulebook(TOOLCHAINS, [])]
  const scanned = blocks.map((block) => scanBlock(block, forwards))
  const scannedAgain = blocks.toReversed().map((block) => {
    scanBlock(block, backwards)
    return scanBlock(block, backwards)
  })
  expect(scannedAgain.toReversed()).toEqual(scanned)
})

test('a line is not mistaken for the same text under a wrapper', () => {
  const rulebook = new Rulebook(TOOLCHAINS, [])
  const error = '  a.c:1:2: error: ‘x’ undeclared'
  const { rules, indents, streams, keys } = scanBlock(
    Buffer.from(`${error}\nzlib> ${error}\n${error}\nxz> ${error}`),
    rulebook,
  )
  expect([...rules].map((rule) => rulebook.at(rule).fullId)).toEqual(Array(4).fill('gcc/error'))
  expect([...indents]).toEqual([2, 2, 2, 2])
  expect([...streams]).toEqual([0, 1, 0, 2])
  expect(new Set(keys).size).toBe(1)
})

test('a repeated line is read alike under timestamps of any length, and keeps the digits of its own text', () => {
  const stamps = ['', '12:00:01 ', '[task 2026-03-04T12:00:02.5Z] 12:00:02     INFO -  ', '[rank3]: ']
  const texts = ['a.c:1:7: warning: unused', 'a.c:2:7: warning: unused', '  12 | int n;', '12345678 words']
  const lines = Array.from({ length: 600 }, (_, at) => stamps[(at >> 4) % 4].replace('2', at % 3) + texts[at % 4])
  const rulebook = new Rulebook(TOOLCHAINS, [])
  const fieldsAt = ({ rules, keys, indents, streams }, at) => [rules[at], keys[at], indents[at], streams[at] > 0]
  const together = scanBlock(Buffer.from(`${lines.join('\n')}\n`), rulebook)
  const alone = lines.map((line) => fieldsAt(scanBlock(Buffer.from(`${line}\n`), rulebook), 0))
  expect(lines.map((_, at) => fieldsAt(together, at))).toEqual(alone)
})
