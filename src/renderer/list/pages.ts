import type { Page } from '../../shared/calls.ts'

export type LoadPage<Item> = (offset: number, limit: number) => Promise<Page<Item>>

/** Pages through a list that is already whole. */
export const pagesOf =
  <Item>(items: Item[]): LoadPage<Item> =>
  (offset, limit) =>
    Promise.resolve({ items: items.slice(offset, offset + limit), total: items.length })

/** Pages through several lists as if they were one. */
export function joinPages<Item>(lists: { count: number; load: LoadPage<Item> }[]): LoadPage<Item> {
  return async (offset, limit) => {
    let total = 0
    const parts = lists.map(async ({ count, load }) => {
      const first = Math.max(offset - total, 0)
      const end = Math.min(offset + limit - total, count)
      total += count
      return first < end ? (await load(first, end - first)).items : []
    })
    return { items: (await Promise.all(parts)).flat(), total }
  }
}
