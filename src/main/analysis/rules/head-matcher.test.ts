import { expect, test } from 'vitest'
import { filterOf } from './filter.ts'
import { HeadMatcher } from './head-matcher.ts'

const matcherOf = (...patterns) => new HeadMatcher(patterns.map((pattern) => filterOf(pattern).head))

test('heads that start alike are told apart, past any number of digits', () => {
  const matcher = matcherOf(/\[\d+\] /y, /\[\d+\/\d+\]/y, /\[[\w.]+:\d/y, /\[/y)
  expect(matcher.patternsAt('[1234567890/5] cc', 0)).toEqual([1, 3])
  expect(matcher.patternsAt('  [7] main', 2)).toEqual([0, 3])
  expect(matcher.patternsAt('[7', 0)).toEqual([3])
  expect(matcher.patternsAt('cc [7] ', 0)).toEqual([])
})

test('a character beyond ASCII selects only the patterns that can take one, as text and as bytes', () => {
  const matcher = matcherOf(/\w: /y, /✗ failed/y, /\S: /y)
  for (const text of ['✗ failed', Buffer.from('✗ failed').toString('latin1')]) {
    expect(matcher.patternsAt(text, 0)).toEqual([1, 2])
  }
})

test('answers stay right after more states were needed than are kept', () => {
  const words = Array.from({ length: 3000 }, (_, at) => `${at.toString(5).padStart(5, '0')}!`)
  const matcher = matcherOf(...words.map((word) => new RegExp(word.replace('!', '[!?]'), 'y')), /\d\d\d\d\d[a-c]\d/y)
  for (const letter of 'abc') for (const word of words) matcher.patternsAt(word.replace('!', letter), 0)
  expect(words.map((word) => matcher.patternsAt(word, 0))).toEqual(words.map((_, at) => [at]))
})
