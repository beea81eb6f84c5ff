/** Reads from a pattern what a line needs to have a chance with it: a certain head, or a keyword. */
import { parseRegExpLiteral, type AST } from '@eslint-community/regexpp'
import { SHORTEST_KEYWORD } from '../bytes/keyword-finder.ts'
import { type HeadNfa, headNfaOf, MATCHED } from './head-nfa.ts'
import { literalsOf, shortest } from './literals.ts'
import { type Filter, PRECOMPUTED_FILTERS } from './precomputed-filters.ts'

/** A head that spells out this much beats any keyword, because it costs nothing on other lines. */
const GOOD_PREFIX = 2
const ANY_HEAD: HeadNfa = [['', [MATCHED]]]

export const filterOf = (pattern: RegExp): Filter => PRECOMPUTED_FILTERS[`${pattern}`] ?? deriveFilter(pattern)

function deriveFilter(pattern: RegExp): Filter {
  const { sticky, ignoreCase, flags } = pattern
  const byHead: AST.Alternative[] = []
  const keywords: string[][][] = []
  for (const alternative of parseRegExpLiteral(pattern).pattern.alternatives) {
    const { starts, required } = literalsOf(alternative)
    const hasGoodHead = sticky || (isAnchored(alternative) && shortest(starts) >= GOOD_PREFIX)
    const lists = hasGoodHead ? [] : required.filter((list) => isFindable(list, ignoreCase))
    if (lists.length > 0) keywords.push(lists.sort((a, b) => shortest(b) - shortest(a)))
    else byHead.push(alternative)
  }
  return { head: sticky || byHead.every(isAnchored) ? headNfaOf(byHead, flags) : ANY_HEAD, keywords }
}

const isAnchored = ({ elements: [first] }: AST.Alternative): boolean =>
  first?.type === 'Assertion' && first.kind === 'start'

/** The finder folds the case of ASCII only, and half a surrogate pair has no bytes to find. */
function isFindable(list: string[], ignoreCase: boolean): boolean {
  return (
    shortest(list) >= SHORTEST_KEYWORD &&
    list.every((text) => (ignoreCase ? /^[ -~]*$/.test(text) : text.isWellFormed()))
  )
}
