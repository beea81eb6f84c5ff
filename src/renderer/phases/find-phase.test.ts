import fc from 'fast-check'
import { expect, test } from 'vitest'
import { pagesOf } from '../list/pages.ts'
import { findPhase } from './find-phase.ts'

/** Top-level phases with the given numbers of children, and lines of no phase between all of them. */
function outline(childCounts) {
  let line = 2
  return childCounts.flatMap((count) => {
    const children = Array.from({ length: count }, (_, n) => ({
      line: line + 3 * n,
      endLine: line + 3 * n + 1,
      depth: 1,
    }))
    const parent = { line, endLine: line + 3 * count, depth: 0 }
    line = parent.endLine + 3
    return [parent, ...children]
  })
}

test('finds the innermost phase around a line, across pages', async () => {
  const property = fc.asyncProperty(fc.array(fc.nat(500), { maxLength: 5 }), fc.nat(), async (childCounts, pick) => {
    const phases = outline(childCounts)
    const line = (pick % ((phases.at(-1)?.endLine ?? 0) + 6)) + 1
    const found = await findPhase(pagesOf(phases), phases.length, line)
    expect(found?.index ?? -1).toBe(phases.findLastIndex((phase) => phase.line <= line && line <= phase.endLine))
  })
  await fc.assert(property, { seed: 1 })
})

test('loads little of a long outline', async () => {
  const phases = outline(Array(100_000).fill(0))
  let loaded = 0
  const load = (offset, limit) => ((loaded += limit), pagesOf(phases)(offset, limit))
  expect((await findPhase(load, phases.length, phases[77_777].line)).index).toBe(77_777)
  expect(loaded).toBeLessThan(500)
})
