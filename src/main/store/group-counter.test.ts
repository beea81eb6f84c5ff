import fc from 'fast-check'
import { expect, test } from 'vitest'
import { batchesOf } from '../workers/batches.ts'
import { GroupCounter, talliesOf } from './group-counter.ts'
import { Store } from './store.ts'

const ERROR = 1
const WARNING = 2
const KEYS_AT_ONCE = 30
const ruleOf = (key) => (key % 3 === 0 ? ERROR : WARNING)

async function counted(keys, capacity, firstKey) {
  const counter = new GroupCounter((rule) => (rule === ERROR ? 'error' : 'warning'), capacity)
  for (const [at, part] of [...batchesOf(keys, KEYS_AT_ONCE)].entries()) {
    const occurrences = { keys: part, offsets: [...part.keys()], rules: part.map(ruleOf) }
    counter.add(talliesOf([{ occurrences, firstLine: 1 + at * KEYS_AT_ONCE }]))
  }
  const store = Store.create()
  await counter.finish(firstKey, (group) => store.appendGroup(group), new AbortController().signal)
  store.flushGroups()
  return { store, totals: counter.totals }
}

function model(keys, firstKey) {
  const byKey = Map.groupBy(keys.keys(), (at) => keys[at])
  const groups = [...byKey].map(([key, places]) => ({
    key,
    count: places.length,
    line: places[0] + 1,
    rule: ruleOf(key),
  }))
  const errors = groups.filter(({ rule }) => rule === ERROR)
  const warnings = groups.filter(({ rule }) => rule === WARNING).sort((a, b) => b.count - a.count)
  return [...errors.filter(({ key }) => key === firstKey), ...errors.filter(({ key }) => key !== firstKey), ...warnings]
}

test('groups and their order are the same however many spill', async () => {
  const keys = fc.array(fc.nat(40), { maxLength: 200, size: 'max' })
  const property = fc.asyncProperty(keys, fc.integer({ min: 1, max: 50 }), async (keys, capacity) => {
    const { store, totals } = await counted(keys, capacity, 9)
    const expected = model(keys, 9)
    expect(store.groups(0, 100)).toEqual(expected)
    expect(totals.errors + totals.warnings).toBe(keys.length)
    expect(totals.errorGroups).toBe(expected.filter(({ rule }) => rule === ERROR).length)
    expect(totals.errorGroups + totals.warningGroups).toBe(expected.length)
    store.close()
  })
  await fc.assert(property, { seed: 3 })
})

test('any page of many groups with 53-bit keys can be read', async () => {
  const keys = Array.from({ length: 12_000 }, (_, at) => 2 ** 53 - 1 - ((at * 7919) % 5000))
  const { store } = await counted(keys, 700)
  for (const offset of [0, 1000, 1024, 4990, 5000]) {
    expect(store.groups(offset, 1500)).toEqual(model(keys).slice(offset, offset + 1500))
  }
  store.close()
})
