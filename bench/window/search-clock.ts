import type { LogId } from '../../src/shared/log.ts'
import type { Query } from '../../src/shared/search.ts'
import type { AppWindow } from './app-window.ts'

interface TimedSearch {
  /** Until the page holds the first screenful of matches, with their text. */
  firstResultsMs: number
  countMs: number
  count: number
  firstLine?: number
}

/** Runs in the page. It asks as the search box does, but without the pause that the box leaves for more typing. */
async function search({ logId, query }: { logId: LogId; query: Query }): Promise<TimedSearch> {
  const { search } = window.faultline
  await search.clear(logId)
  const found = Promise.withResolvers<void>()
  const counted = Promise.withResolvers<{ count: number; countMs: number }>()
  const start = performance.now()
  const stopListening = window.faultline.on('searchState', ({ state: { count, done, error } }) => {
    if (error) counted.reject(new Error(error))
    if (count > 0 || done) found.resolve()
    if (done) counted.resolve({ count, countMs: performance.now() - start })
  })
  const listed = found.promise.then(async () => {
    const { items } = await search.matches(logId, 0, 20)
    return { firstLine: items[0]?.line, firstResultsMs: performance.now() - start }
  })
  const [first, total] = await Promise.all([listed, counted.promise, search.start(logId, query, {})])
  stopListening()
  return { ...first, ...total }
}

export async function timeSearch(window: AppWindow, query: Query): Promise<TimedSearch> {
  return window.page.evaluate(search, { logId: await window.logId(), query })
}
