import fc from 'fast-check'
import { expect, test } from 'vitest'
import { joinPages, pagesOf } from './pages.ts'

test('joined lists page like their concatenation', async () => {
  const lists = fc.array(fc.array(fc.integer()))
  const property = fc.asyncProperty(lists, fc.nat(40), fc.nat(40), async (lists, offset, limit) => {
    const joined = joinPages(lists.map((items) => ({ count: items.length, load: pagesOf(items) })))
    expect(await joined(offset, limit)).toEqual(await pagesOf(lists.flat())(offset, limit))
  })
  await fc.assert(property, { seed: 1 })
})
