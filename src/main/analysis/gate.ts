/**
 * Picks the few rules that could match a line, so that hundreds of patterns cost little more than one.
 * A rule is found by the prefix that it is anchored to, or else by a keyword that it cannot match without.
 */
import { branchesOf, mostSelective, shortest } from './literals.ts'
import { KeywordFinder, SHORTEST_KEYWORD } from './keyword-finder.ts'

/** A prefix this long beats any keyword, because it costs nothing on other lines. */
const GOOD_PREFIX = 3
const TRIE_WIDTH = 128

interface TrieNode {
  next: (TrieNode | undefined)[]
  /** In order: the rules of this prefix and of every shorter one. */
  rules: number[]
}

/** The high bits are dropped: a false candidate costs one test of its pattern. */
const slotOf = (code: number): number => code % TRIE_WIDTH

export class Gate {
  readonly keywords = new KeywordFinder()
  readonly #root: TrieNode = { next: [], rules: [] }

  /** Rules are known by their index in `patterns`. */
  constructor(patterns: readonly RegExp[]) {
    patterns.forEach((pattern, rule) => {
      for (const { prefixes, required } of branchesOf(pattern)) {
        const keywords = mostSelective(required) ?? ['']
        const foldsOnlyAscii = !pattern.ignoreCase || keywords.every((keyword) => /^[ -~]*$/.test(keyword))
        if (shortest(prefixes) < GOOD_PREFIX && shortest(keywords) >= SHORTEST_KEYWORD && foldsOnlyAscii) {
          for (const keyword of keywords) this.keywords.add(keyword, pattern.ignoreCase, rule)
        } else {
          for (const prefix of pattern.ignoreCase ? prefixes.flatMap(initials) : prefixes) this.#addPrefix(prefix, rule)
        }
      }
    })
    inherit(this.#root, [])
  }

  /** The rules that nothing selects, and so run on every line. */
  get ungated(): readonly number[] {
    return this.#root.rules
  }

  /** In order. */
  rulesByPrefix(text: string): readonly number[] {
    let node = this.#root
    for (let i = 0; i < text.length; i++) {
      const next = node.next[slotOf(text.charCodeAt(i))]
      if (!next) break
      node = next
    }
    return node.rules
  }

  #addPrefix(prefix: string, rule: number): void {
    let node = this.#root
    for (let i = 0; i < prefix.length; i++) {
      node = node.next[slotOf(prefix.charCodeAt(i))] ??= { next: [], rules: [] }
    }
    node.rules.push(rule)
  }
}

/** A prefix in any case is known by its first letter alone. */
function initials(prefix: string): string[] {
  const initial = /^[ -~]?/.exec(prefix)?.[0] ?? ''
  return [initial.toLowerCase(), initial.toUpperCase()]
}

function inherit(node: TrieNode, inherited: number[]): void {
  node.rules = node.rules.length > 0 ? [...new Set([...inherited, ...node.rules])].sort((a, b) => a - b) : inherited
  node.next.forEach((child) => child && inherit(child, node.rules))
}
