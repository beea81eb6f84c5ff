/**
 * Tells which of many patterns may match at a place, with one lookup for each of the first few characters there.
 * It is a deterministic automaton, and its states are made as text comes to need them.
 */
import { type HeadNfa, MATCHED, NOT_ASCII } from './head-nfa.ts'

const LAST_COLUMN = NOT_ASCII.charCodeAt(0)
const COLUMNS = LAST_COLUMN + 1
/** A log needs about a thousand. Past this many, they are all forgotten. */
const MOST_STATES = 4000
const UNKNOWN = 0
const START = 1

/** Where the text so far has led in one pattern's automaton. */
interface Progress {
  pattern: number
  /** The states that may take the next character, in order; or only `MATCHED`. */
  expected: number[]
}

const hasMatched = ({ expected }: Progress): boolean => expected[0] === MATCHED

export class HeadMatcher {
  readonly #nfas: readonly HeadNfa[]
  /** A row for each state, with its successor for each character. It is negative if no further character matters. */
  readonly #successors = new Int16Array(MOST_STATES * COLUMNS)
  readonly #ids = new Map<string, number>()
  /** Both by state. */
  #progress: Progress[][] = []
  #matched: number[][] = []

  /** Patterns are known by their index here. */
  constructor(nfas: readonly HeadNfa[]) {
    this.#nfas = nfas
    this.#startAfresh()
  }

  /** In order. */
  patternsAt(text: string, start: number): readonly number[] {
    const successors = this.#successors
    let state = START
    for (let at = start; state > 0 && at < text.length; at++) {
      const column = Math.min(text.charCodeAt(at), LAST_COLUMN)
      const known = successors[state * COLUMNS + column]!
      state = known === UNKNOWN ? this.#addSuccessor(state, column) : known
    }
    return this.#matched[Math.abs(state)]!
  }

  #addSuccessor(state: number, column: number): number {
    const character = String.fromCharCode(column)
    const progress = this.#progress[state]!.flatMap((one) => (hasMatched(one) ? one : this.#advance(one, character)))
    if (this.#progress.length < MOST_STATES) return (this.#successors[state * COLUMNS + column] = this.#idOf(progress))
    this.#successors.fill(UNKNOWN)
    this.#startAfresh()
    return this.#idOf(progress)
  }

  #advance({ pattern, expected }: Progress, character: string): Progress[] {
    const nfa = this.#nfas[pattern]!
    const next = expected.flatMap((at) => (nfa[at]![0].includes(character) ? nfa[at]![1] : []))
    if (next.length === 0) return []
    const isOver = character === NOT_ASCII || next.includes(MATCHED)
    return [{ pattern, expected: isOver ? [MATCHED] : [...new Set(next)].sort((a, b) => a - b) }]
  }

  #idOf(progress: Progress[]): number {
    const key = JSON.stringify(progress)
    if (!this.#ids.has(key)) this.#ids.set(key, this.#add(progress) * (progress.every(hasMatched) ? -1 : 1))
    return this.#ids.get(key)!
  }

  #add(progress: Progress[]): number {
    this.#matched.push(progress.filter(hasMatched).map(({ pattern }) => pattern))
    return this.#progress.push(progress) - 1
  }

  #startAfresh(): void {
    this.#ids.clear()
    this.#progress = [[]]
    this.#matched = [[]]
    this.#add(this.#nfas.map((nfa, pattern) => ({ pattern, expected: nfa[0]?.[1] ?? [] })))
  }
}
