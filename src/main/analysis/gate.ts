/**
 * Picks the few rules that could match a line, so that hundreds of patterns cost little more than one.
 * A rule is found by the prefix that it is anchored to, or else by a keyword that it cannot match without.
 * Of its keywords, the gate watches for those that the log at hand has least of. That changes speed, never results.
 */
import { GramCounts, KeywordFinder, SHORTEST_KEYWORD, type Keyword } from './keyword-finder.ts'
import { branchesOf, shortest } from './literals.ts'

/** A prefix this long beats any keyword, because it costs nothing on other lines. */
const GOOD_PREFIX = 3
const TRIE_WIDTH = 128
const SAMPLE_BYTES = 256 * 1024
/** Keywords are chosen anew after this many false alarms, which by then have cost more than choosing does. */
const MISSES_BEFORE_TUNING = 500_000

interface TrieNode {
  next: (TrieNode | undefined)[]
  /** In order: the rules of this prefix and of every shorter one. */
  rules: number[]
}

/** Any one of the lists would do. */
interface KeywordChoice {
  rule: number
  lists: Keyword[][]
}

/** The high bits are dropped: a false candidate costs one test of its pattern. */
const slotOf = (code: number): number => code % TRIE_WIDTH

export class Gate {
  readonly #root: TrieNode = { next: [], rules: [] }
  readonly #choices: KeywordChoice[] = []
  #finder: KeywordFinder | undefined
  #misses = 0

  /** Rules are known by their index in `patterns`. */
  constructor(patterns: readonly RegExp[]) {
    patterns.forEach((pattern, rule) => {
      const { ignoreCase } = pattern
      for (const { prefixes, required } of branchesOf(pattern)) {
        const lists = shortest(prefixes) >= GOOD_PREFIX && !ignoreCase ? [] : keywordLists(required, ignoreCase)
        if (lists.length > 0) this.#choices.push({ rule, lists })
        else for (const prefix of ignoreCase ? prefixes.flatMap(initials) : prefixes) this.#addPrefix(prefix, rule)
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

  /** Chooses the keywords anew if those in use have raised many false alarms. */
  tuneTo(block: Uint8Array): void {
    if (this.#finder && (this.#misses < MISSES_BEFORE_TUNING || block.length < SAMPLE_BYTES)) return
    this.#finder = this.#finderFor(block.subarray(-SAMPLE_BYTES))
    this.#misses = 0
  }

  /** Pairs of an offset inside a keyword and the keyword's rule, by offset. */
  findKeywords(bytes: Uint8Array): number[] {
    const { hits, misses } = (this.#finder ??= this.#finderFor(bytes)).find(bytes)
    this.#misses += misses
    return hits
  }

  #finderFor(sample: Uint8Array): KeywordFinder {
    const counts = new GramCounts(sample)
    const finder = new KeywordFinder()
    const costOf = (list: Keyword[]): number => list.reduce((sum, keyword) => sum + counts.rarestGram(keyword).count, 0)
    for (const { rule, lists } of this.#choices) {
      const costs = lists.map(costOf)
      for (const keyword of lists[costs.indexOf(Math.min(...costs))] ?? []) finder.add(keyword, rule, counts)
    }
    return finder
  }

  #addPrefix(prefix: string, rule: number): void {
    let node = this.#root
    for (let i = 0; i < prefix.length; i++) {
      node = node.next[slotOf(prefix.charCodeAt(i))] ??= { next: [], rules: [] }
    }
    node.rules.push(rule)
  }
}

/** The longest first. The finder folds the case of ASCII only, and half a surrogate pair has no bytes to find. */
function keywordLists(required: string[][], ignoreCase: boolean): Keyword[][] {
  const isFindable = (text: string): boolean => (ignoreCase ? /^[ -~]*$/.test(text) : text.isWellFormed())
  return required
    .filter((texts) => shortest(texts) >= SHORTEST_KEYWORD && texts.every(isFindable))
    .sort((a, b) => shortest(b) - shortest(a))
    .map((texts) => texts.map((text) => ({ bytes: Buffer.from(text), ignoreCase })))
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
