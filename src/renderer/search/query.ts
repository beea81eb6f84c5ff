import { escapeRegex } from '../../shared/escape-regex.ts'
import { messageOf } from '../../shared/message-of.ts'
import type { Query } from '../../shared/search.ts'

export const EMPTY_QUERY: Query = { text: '', matchCase: false, regex: false }

export const isSameQuery = (a: Query, b: Query): boolean =>
  a.text === b.text && a.matchCase === b.matchCase && a.regex === b.regex

/** What to type for a query with these options to find exactly this text. */
export const literalFor = (text: string, { regex }: Query): string => (regex ? escapeRegex(text) : text)

/** Why a query can't be used, if it can't. */
export function flawIn({ text, regex }: Query): string | undefined {
  try {
    if (regex) RegExp(text)
    return undefined
  } catch (error) {
    return messageOf(error)
  }
}
