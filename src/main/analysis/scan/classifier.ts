import type { Candidates } from '../bytes/keyword-finder.ts'
import type { Gate } from '../rules/gate.ts'
import type { Captures } from '../rules/rule.ts'
import type { ListedRule, Rulebook } from '../rules/rulebook.ts'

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

/** Rules in order and without duplicates, in an array that serves for every line. */
class RuleList implements Candidates {
  length = 0
  readonly #rules: Uint16Array

  constructor(capacity: number) {
    this.#rules = new Uint16Array(capacity)
  }

  at(index: number): number {
    return index < this.length ? (this.#rules[index] ?? NONE) : NONE
  }

  add(rule: number): void {
    const rules = this.#rules
    let at = this.length
    while (at > 0 && (rules[at - 1] ?? 0) > rule) at--
    if (at > 0 && rules[at - 1] === rule) return
    for (let last = this.length++; last > at; last--) rules[last] = rules[last - 1] ?? 0
    rules[at] = rule
  }
}

/** Runs the rules that the gate lets through on one line, in the rulebook's order. */
export class Classifier {
  /** What the last line's rule found, if it is a diagnostic's. */
  captures: Captures | undefined
  /** The last line concerned the observer, or might have. */
  concernedObserver = false
  readonly #rulebook: Rulebook
  readonly #gate: Gate
  readonly #observer: Observer | undefined
  readonly #onUserRule: ((index: number) => void) | undefined
  readonly #byKeyword: RuleList

  constructor(rulebook: Rulebook, observer?: Observer, onUserRule?: (index: number) => void) {
    this.#rulebook = rulebook
    this.#gate = rulebook.gate
    this.#observer = observer
    this.#onUserRule = onUserRule
    this.#byKeyword = new RuleList(rulebook.rules.length)
  }

  /** Returns the index of the line's rule, or 0. The content's own bytes lie in a range of `bytes`. */
  classify(content: string, bytes: Uint8Array, start: number, end: number): number {
    const { traits } = this.#rulebook
    const byHead = this.#gate.rulesByHead(content)
    const byKeyword = this.#byKeyword
    byKeyword.length = 0
    // Where each byte is a character, the middle that rules do not see is skipped.
    const hasHiddenMiddle = content.length > SEEN_HEAD + SEEN_TAIL && content.length === end - start
    if (hasHiddenMiddle) this.#gate.addRulesByKeyword(bytes, start, start + SEEN_HEAD, byKeyword)
    this.#gate.addRulesByKeyword(bytes, hasHiddenMiddle ? end - SEEN_TAIL : start, end, byKeyword)
    this.concernedObserver = false
    const seen = seenPart(content)
    for (let h = 0, k = 0; h < byHead.length || k < byKeyword.length;) {
      const headRule = h < byHead.length ? (byHead[h] ?? NONE) : NONE
      const keywordRule = byKeyword.at(k)
      if (headRule <= keywordRule) h++
      if (keywordRule <= headRule) k++
      const rule = traits[Math.min(headRule, keywordRule) + 1]
      if (!rule) continue
      if (rule.role === undefined && !this.#observer?.wants(rule.index)) {
        this.concernedObserver = true
        continue
      }

      if (rule.userIndex >= 0) this.#onUserRule?.(rule.userIndex)
      const match = rule.captures ? rule.pattern.exec(seen) : rule.pattern.test(seen)
      if (rule.userIndex >= 0) this.#onUserRule?.(-1)
      if (!match) continue
      this.captures = match === true ? undefined : match.groups
      if (rule.role !== undefined) return rule.index
      this.concernedObserver = true
      this.#observer?.notice(this.#rulebook.at(rule.index), this.captures ?? {}, seen)
    }
    return 0
  }

  /** For a line whose bytes are not at hand. */
  classifyAlone(content: string): number {
    const bytes = Buffer.from(seenPart(content))
    return this.classify(content, bytes, 0, bytes.length)
  }
}
