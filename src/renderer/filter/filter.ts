import type { Query, Scope } from '../../shared/search.ts'
import { NO_FILTER, type Filter } from '../../shared/view.ts'
import { logView } from '../navigation/navigation.ts'
import { isSameQuery } from '../search/query.ts'
import { type Tab, updateTab } from '../tabs/tabs.ts'

export type TermKind = 'include' | 'exclude'

export const isScoped = (scope: Scope): boolean => Object.values(scope).some((part) => part !== undefined)

/** A filter can be open in its bar and still leave every line in. */
export const narrows = ({ include, exclude, scope, onlyNew }: Filter): boolean =>
  include.length > 0 || exclude.length > 0 || onlyNew || isScoped(scope)

/** The comparison's bar has its own switch for what is new, and needs no second bar below it. */
export const showsFilterBar = ({ filter, filterOpened }: Tab): boolean =>
  filterOpened || narrows({ ...filter, onlyNew: false })

export const openFilter = ({ id }: Tab) => updateTab(id, { filterOpened: true })

export function changeFilter({ id, filter }: Tab, change: Partial<Filter>): void {
  updateTab(id, { filter: { ...filter, ...change } })
}

export const changeScope = (tab: Tab, change: Scope) => changeFilter(tab, { scope: { ...tab.filter.scope, ...change } })

const termsBut = (tab: Tab, kind: TermKind, query: Query) =>
  tab.filter[kind].filter((term) => !isSameQuery(term, query))

export const addTerm = (tab: Tab, kind: TermKind, query: Query) =>
  changeFilter(tab, { [kind]: [...termsBut(tab, kind, query), query] })

export const removeTerm = (tab: Tab, kind: TermKind, query: Query) =>
  changeFilter(tab, { [kind]: termsBut(tab, kind, query) })

export function clearFilter({ id }: Tab): void {
  updateTab(id, { filter: NO_FILTER, filterOpened: false })
  logView.current?.focus()
}
