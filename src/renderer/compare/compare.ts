import type { LogId } from '../../shared/log.ts'
import { api } from '../api.ts'
import { changeFilter } from '../filter/filter.ts'
import { isReadable, type Tab, updateTab, useTabs } from '../tabs/tabs.ts'
import { openDialog } from '../workbench/layout.ts'

export const otherTabs = ({ id }: Tab): Tab[] =>
  useTabs.getState().tabs.filter((other) => other.id !== id && isReadable(other.log))

/** With another tab's log, or else with a file that the user picks. */
export async function compareWith(id: LogId, goodId?: LogId): Promise<void> {
  updateTab(id, { comparing: true })
  await api.app.compare(id, goodId).finally(() => updateTab(id, { comparing: false }))
}

export async function startComparing(tab: Tab): Promise<void> {
  if (otherTabs(tab).length > 0) openDialog({ name: 'compare' })
  else await compareWith(tab.id)
}

export async function stopComparing(tab: Tab): Promise<void> {
  if (tab.filter.onlyNew) changeFilter(tab, { onlyNew: false })
  await api.log.stopComparing(tab.id)
}
