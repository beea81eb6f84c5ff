import type { Gate } from './gate.ts'
import type { Captures } from './rule.ts'
import type { ListedRule, Rulebook } from './rulebook.ts'

/** Rules see this much of a line's start and of its end, where a failed command's exit status stands. */
const SEEN_HEAD = 1500
const SEEN_TAIL = 500
const SPACE = 32
const NONE = 0xffff

/** Hears of the phase, fact and pointer rules that match, of which a line may have several. */
export interface Observer {
  wants(ruleIndex: number): boolean
  notice(rule: ListedRule, captures: Captures, content: string): void
}

export function seenPart(content: string): string {
  const isLong = content.length > SEEN_HEAD + SEEN_TAIL
  const seen = isLong ? `${content.slice(0, SEEN_HEAD)} … ${content.slice(-SEEN_TAIL)}` : content
  return seen.charCodeAt(seen.length - 1) > SPACE ? seen : seen.trimEnd()
}

/** Runs the rules that the gate lets through on one line, in the rulebook's order. */
export class Classifier {
  /** What the rule that `classify` last returned found, if it is a diagnostic's. */
  captures: Captures | undefined
  readonly #rulebook: Rulebook
  readonly #gate: Gate
  readonly #observer: Observer | undefined
  readonly #onUserRule: ((index: number) => void) | undefined
  /** In order and without duplicates, up to `#keywordCount`. */
  readonly #byKeyword: Uint16Array
  #keywordCount = 0

  constructor(rulebook: Rulebook, observer?: Observer, onUserRule?: (index: number) => void) {
    this.#rulebook = rulebook
    this.#gate = rulebook.gate
    this.#observer = observer
    this.#onUserRule = onUserRule
    this.#byKeyword = new Uint16Array(rulebook.rules.length)
  }

  forgetKeywords(): void {
    this.#keywordCount = 0
  }

  addKeywordRule(rule: number): void {
    const rules = this.#byKeyword
    let at = this.#keywordCount
    while (at > 0 && (rules[at - 1] ?? 0) > rule) at--
    if (at > 0 && rules[at - 1] === rule) return
    for (let last = this.#keywordCount++; last > at; last--) rules[last] = rules[last - 1] ?? 0
    rules[at] = rule
  }

  /** Returns the index of the line's rule, or 0. */
  classify(content: string): number {
    const byPrefix = this.#gate.rulesByPrefix(content)
    const { traits } = this.#rulebook
    const seen = seenPart(content)
    for (let p = 0, k = 0; p < byPrefix.length || k < this.#keywordCount;) {
      const prefixRule = p < byPrefix.length ? (byPrefix[p] ?? NONE) : NONE
      const keywordRule = k < this.#keywordCount ? (this.#byKeyword[k] ?? NONE) : NONE
      if (prefixRule <= keywordRule) p++
      if (keywordRule <= prefixRule) k++
      const rule = traits[Math.min(prefixRule, keywordRule) + 1]
      if (!rule || (rule.role === undefined && !this.#observer?.wants(rule.index))) continue

      if (rule.userIndex >= 0) this.#onUserRule?.(rule.userIndex)
      const match = rule.captures ? rule.pattern.exec(seen) : rule.pattern.test(seen)
      if (rule.userIndex >= 0) this.#onUserRule?.(-1)
      if (!match) continue
      this.captures = match === true ? undefined : match.groups
      if (rule.role !== undefined) return rule.index
      this.#observer?.notice(this.#rulebook.at(rule.index), this.captures ?? {}, seen)
    }
    return 0
  }

  /** For a line on its own, whose keywords no pass over a block has found. */
  classifyAlone(content: string): number {
    this.forgetKeywords()
    const hits = this.#gate.findKeywords(Buffer.from(seenPart(content)))
    for (let hit = 1; hit < hits.length; hit += 2) this.addKeywordRule(hits[hit] ?? 0)
    return this.classify(content)
  }
}
