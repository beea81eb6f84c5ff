import { changeSettings, useSettings } from '../settings/settings.ts'
import { changeQuery, useSearch } from './search.ts'

const HISTORY_LENGTH = 50

export function rememberQuery(): void {
  const { text } = useSearch.getState().query
  const { searchHistory } = useSettings.getState()
  if (text === searchHistory[0]) return
  changeSettings({ searchHistory: [...new Set([text, ...searchHistory])].slice(0, HISTORY_LENGTH) })
}

export function recallQuery(which: 'older' | 'newer'): void {
  const { searchHistory } = useSettings.getState()
  const index = searchHistory.indexOf(useSearch.getState().query.text) + (which === 'older' ? 1 : -1)
  const text = index === -1 ? '' : searchHistory[index]
  if (text !== undefined) changeQuery({ text })
}
