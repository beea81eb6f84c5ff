import type { Query, Scope } from '../../shared/search.ts'
import type { Filter } from '../../shared/view.ts'
import { logView } from '../navigation/navigation.ts'
import { isSameQuery } from '../search/query.ts'
import { type Tab, updateTab } from '../tabs/tabs.ts'

export type TermKind = 'include' | 'exclude'

const EMPTY_FILTER: Filter = { include: [], exclude: [], scope: {}, onlyNew: false, context: 0 }

export const isScoped = (scope: Scope): boolean => Object.values(scope).some((part) => part !== undefined)

/** A filter can be open in its bar and still leave every line in. */
export const narrows = ({ include, exclude, scope, onlyNew }: Filter): boolean =>
  include.length > 0 || exclude.length > 0 || onlyNew || isScoped(scope)

export const openFilter = ({ id, filter = EMPTY_FILTER }: Tab) => updateTab(id, { filter })

export function changeFilter({ id, filter = EMPTY_FILTER }: Tab, change: Partial<Filter>): void {
  updateTab(id, { filter: { ...filter, ...change } })
}

/** For a switch outside the filter's bar, which should leave no empty bar behind when it is turned off. */
export function switchFilter({ id, filter = EMPTY_FILTER }: Tab, change: Partial<Filter>): void {
  const changed = { ...filter, ...change }
  updateTab(id, { filter: narrows(changed) ? changed : undefined })
}

export const changeScope = (tab: Tab, change: Scope) =>
  changeFilter(tab, { scope: { ...tab.filter?.scope, ...change } })

const termsBut = (tab: Tab, kind: TermKind, query: Query) =>
  tab.filter?.[kind].filter((term) => !isSameQuery(term, query)) ?? []

export const addTerm = (tab: Tab, kind: TermKind, query: Query) =>
  changeFilter(tab, { [kind]: [...termsBut(tab, kind, query), query] })

export const removeTerm = (tab: Tab, kind: TermKind, query: Query) =>
  changeFilter(tab, { [kind]: termsBut(tab, kind, query) })

export function clearFilter({ id }: Tab): void {
  updateTab(id, { filter: undefined })
  logView.current?.focus()
}
