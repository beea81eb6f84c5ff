/**
 * Picks the few rules that could match a line, so that hundreds of patterns cost little more than one.
 * A rule is found by the head that it is anchored to, or else by a keyword that it cannot match without.
 * Of its keywords, the gate watches for those that the log at hand has least of. That changes speed, never results.
 */
import { GramCounts, KeywordFinder, type Candidates, type Keyword } from '../bytes/keyword-finder.ts'
import { filterOf } from './filter.ts'
import { HeadMatcher } from './head-matcher.ts'

const SAMPLE_BYTES = 256 * 1024
/** Keywords are chosen anew after this many false alarms, which by then have cost more than choosing does. */
const MISSES_BEFORE_TUNING = 1_000_000

/** Any one of the lists would do. */
interface KeywordChoice {
  rule: number
  lists: Keyword[][]
}

export class Gate {
  readonly #heads: HeadMatcher
  readonly #choices: KeywordChoice[]
  readonly #finder: KeywordFinder
  readonly #counts = new GramCounts()
  #isTuned = false

  /** Rules are known by their index in `patterns`. */
  constructor(patterns: readonly RegExp[]) {
    const filters = patterns.map(filterOf)
    this.#heads = new HeadMatcher(filters.map(({ head }) => head))
    this.#choices = filters.flatMap(({ keywords }, rule) => {
      const keywordOf = (text: string): Keyword => ({
        bytes: Buffer.from(text),
        ignoreCase: patterns[rule]!.ignoreCase,
      })
      return keywords.map((lists) => ({ rule, lists: lists.map((list) => list.map(keywordOf)) }))
    })
    this.#finder = new KeywordFinder(this.#choices.flatMap(({ lists }) => lists.flat()).length)
  }

  /** The rules that nothing selects, and so run on every line. */
  get ungated(): readonly number[] {
    return this.rulesByHead('')
  }

  /** In order. */
  rulesByHead(text: string): readonly number[] {
    return this.#heads.patternsAt(text, 0)
  }

  /** Chooses the keywords, if that is still to do or those in use have raised many false alarms. */
  tuneTo(block: Uint8Array): void {
    const finder = this.#finder
    if (this.#isTuned && (finder.misses < MISSES_BEFORE_TUNING || block.length < SAMPLE_BYTES)) return
    const counts = this.#counts
    counts.add(block.subarray(-SAMPLE_BYTES))
    const costOf = (list: Keyword[]): number => list.reduce((sum, keyword) => sum + counts.rarestGram(keyword).count, 0)
    finder.clear()
    for (const { rule, lists } of this.#choices) {
      const costs = lists.map(costOf)
      for (const keyword of lists[costs.indexOf(Math.min(...costs))] ?? []) finder.add(keyword, rule, counts)
    }
    this.#isTuned = true
  }

  addRulesByKeyword(bytes: Uint8Array, start: number, end: number, candidates: Candidates): void {
    if (!this.#isTuned) this.tuneTo(bytes)
    this.#finder.find(bytes, start, end, candidates)
  }
}
