import type { Captures } from './rule.ts'
import type { ListedLineRule, ListedRule, Rulebook } from './rulebook.ts'

/** Rules see this much of a line's start and of its end, where a failed command's exit status stands. */
const SEEN_HEAD = 1500
const SEEN_TAIL = 500

const NO_CAPTURES: Captures = {}

/** Hears of the phase, fact and pointer rules that match, of which a line may have several. */
export interface Observer {
  wants(rule: ListedRule): boolean
  notice(rule: ListedRule, captures: Captures, content: string): void
}

export function seenPart(content: string): string {
  const seen =
    content.length > SEEN_HEAD + SEEN_TAIL ? `${content.slice(0, SEEN_HEAD)} … ${content.slice(-SEEN_TAIL)}` : content
  return seen.trimEnd()
}

/** Runs the rules that the gate lets through on one line, in the rulebook's order. */
export class Classifier {
  /** Of the rule that `classify` last returned. */
  captures: Captures = NO_CAPTURES
  readonly #rulebook: Rulebook
  readonly #observer: Observer | undefined
  readonly #onUserRule: ((index: number) => void) | undefined
  /** In order, without duplicates. */
  readonly #byKeyword: number[] = []

  constructor(rulebook: Rulebook, observer?: Observer, onUserRule?: (index: number) => void) {
    this.#rulebook = rulebook
    this.#observer = observer
    this.#onUserRule = onUserRule
  }

  forgetKeywords(): void {
    if (this.#byKeyword.length > 0) this.#byKeyword.length = 0
  }

  addKeywordRule(rule: number): void {
    const rules = this.#byKeyword
    if (rules.includes(rule)) return
    let at = rules.length
    for (; at > 0 && (rules[at - 1] ?? 0) > rule; at--) rules[at] = rules[at - 1] ?? 0
    rules[at] = rule
  }

  classify(content: string): ListedLineRule | undefined {
    const byPrefix = this.#rulebook.gate.rulesByPrefix(content)
    const byKeyword = this.#byKeyword
    const seen = seenPart(content)
    for (let p = 0, k = 0; p < byPrefix.length || k < byKeyword.length;) {
      const next = Math.min(byPrefix[p] ?? Infinity, byKeyword[k] ?? Infinity)
      if (byPrefix[p] === next) p++
      if (byKeyword[k] === next) k++
      const rule = this.#rulebook.at(next + 1)
      if (rule.type !== 'line' && !this.#observer?.wants(rule)) continue
      const captures = this.#run(rule, seen)
      if (!captures) continue
      if (rule.type === 'line') {
        this.captures = captures
        return rule
      }
      this.#observer?.notice(rule, captures, seen)
    }
    return undefined
  }

  /** For a line on its own, whose keywords no pass over a block has found. */
  classifyAlone(content: string): ListedLineRule | undefined {
    this.forgetKeywords()
    const hits = this.#rulebook.gate.keywords.find(Buffer.from(seenPart(content)))
    for (let hit = 1; hit < hits.length; hit += 2) this.addKeywordRule(hits[hit] ?? 0)
    return this.classify(content)
  }

  #run({ pattern, userIndex }: ListedRule, text: string): Captures | undefined {
    if (userIndex !== undefined) this.#onUserRule?.(userIndex)
    const match = pattern.exec(text)
    if (userIndex !== undefined) this.#onUserRule?.(-1)
    return match ? (match.groups ?? NO_CAPTURES) : undefined
  }
}
