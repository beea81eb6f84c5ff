import assert from 'node:assert/strict'
import type { Query } from '../../src/shared/search.ts'
import type { Section } from '../bench.ts'
import { ripgrep } from '../programs.ts'
import { medians } from '../statistics.ts'
import { compared } from '../table.ts'
import { AppWindow } from '../window/app-window.ts'
import { timeSearch } from '../window/search-clock.ts'

/** A word that is in every block, and a pattern that has no trigram to look up. */
const FULL_QUERIES: Query[] = [
  { text: 'warning', matchCase: false, regex: false },
  { text: String.raw`\.[a-z]+:[0-9]+:[0-9]+`, matchCase: false, regex: true },
]

function assertSameCount(query: Query, ours: number, theirs: number): void {
  assert.equal(ours, theirs, `${query.text} matched ${ours} lines, but ${theirs} for ripgrep`)
}

export const rareSubstring: Section = async function* (bench) {
  const log = await bench.mainLog()
  const query = { text: log.needle, matchCase: false, regex: false }
  await using window = await AppWindow.showing(log, await bench.indexedHome(log))
  const { ours, theirs } = await medians(bench.options.runs, async () => {
    const peer = await ripgrep(log, query, '-n')
    const { countMs, firstResultsMs, count, firstLine } = await timeSearch(window, query)
    assertSameCount(query, count, peer.count)
    assert.equal(firstLine, log.needleLine, `the needle is on line ${log.needleLine}, and not on ${firstLine}`)
    return { ours: Math.max(countMs, firstResultsMs), theirs: peer.ms }
  })
  yield compared(`Rare substring \`${query.text}\``, { ours, peer: ['ripgrep', theirs], limit: 0.25 })
}

export const fullPatterns: Section = async function* (bench) {
  const log = await bench.mainLog()
  await using window = await AppWindow.showing(log, await bench.indexedHome(log))
  for (const query of FULL_QUERIES) {
    const { countMs, firstResultsMs, theirs } = await medians(bench.options.runs, async () => {
      const peer = await ripgrep(log, query, '-c')
      const { countMs, firstResultsMs, count } = await timeSearch(window, query)
      assertSameCount(query, count, peer.count)
      return { countMs, firstResultsMs, theirs: peer.ms }
    })
    yield compared(`Exact count of \`${query.text}\``, { ours: countMs, peer: ['ripgrep', theirs], limit: 10 })
    yield compared('… its first results', { ours: firstResultsMs, peer: ['ripgrep', theirs], limit: 1 })
  }
}
