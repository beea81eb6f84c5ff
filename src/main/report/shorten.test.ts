import fc from 'fast-check'
import { expect, test } from 'vitest'
import { shorten } from './shorten.ts'

test('keeps both ends and the message, and accounts for every character', () => {
  const property = fc.property(fc.nat(5000), fc.nat(5000), fc.integer({ min: 60, max: 900 }), (before, after, max) => {
    const text = `<${'a'.repeat(before)}error: here${'b'.repeat(after)}>`
    const short = shorten(text, max, before + 1)
    expect(short).toMatch(/^<.*error: here.*>$/)
    expect(short.length).toBeLessThanOrEqual(max + 60)
    expect(short.replace(/ \[… ([\d,]+) characters …\] /g, (_, cut) => '?'.repeat(cut.replace(',', '')))).toHaveLength(
      text.length,
    )
  })
  fc.assert(property, { seed: 1 })
})

test('leaves no half of a character', () => {
  expect(shorten('𝔘'.repeat(500), 101).isWellFormed()).toBe(true)
})
