import { Classifier, seenPart } from './classifier.ts'
import { LineClassifier } from './line-classifier.ts'
import type { LineReader } from './line-reader.ts'
import { rejoinerOf } from './rejoined-block.ts'
import { FURTHER_PIECE, type Rejoiner } from './rejoiner.ts'
import type { Captures, Role } from '../rules/rule.ts'
import type { ListedLineRule, ListedRule, Rulebook } from '../rules/rulebook.ts'
import { shownText, statesAsReturns } from './terminal.ts'
import { unwrapperOf, type Unwrapped, type Unwrapper } from './unwrapper.ts'

/** Several searches walk the same lines above a cause. */
const MOST_REMEMBERED = 2000

/** Scan keeps only numbers. For the few lines that get quoted, this finds the words again. */
export class LineLookup {
  readonly rulebook: Rulebook
  readonly #log: LineReader
  readonly #unwrapper: Unwrapper
  readonly #rejoiner: Rejoiner | undefined
  readonly #unwrapped = new Map<number, Unwrapped>()
  #classifier: Classifier | undefined
  #lineClassifier: LineClassifier | undefined

  constructor(rulebook: Rulebook, log: LineReader) {
    const wrap = log.format?.hardWrap
    this.rulebook = rulebook
    this.#log = log
    this.#unwrapper = unwrapperOf(log.format)
    this.#rejoiner = wrap && rejoinerOf(wrap, this.#unwrapper, rulebook, (line) => this.shown(line))
  }

  /** These lines alone, numbered from 1. */
  only(lines: number[]): LineLookup {
    const raw = (line: number): string => this.raw(lines[line - 1] ?? 0)
    return new LineLookup(this.rulebook, { lineCount: lines.length, format: this.#log.format, raw })
  }

  raw(line: number): string {
    return line >= 1 && line <= this.#log.lineCount ? this.#log.raw(line) : ''
  }

  shown(line: number): string {
    return shownText(this.raw(line))
  }

  /** What the tool printed. A line that was broken is whole on its first piece, and the others have no content. */
  unwrapped(line: number): Unwrapped {
    let unwrapped = this.#unwrapped.get(line)
    if (!unwrapped) {
      if (this.#unwrapped.size >= MOST_REMEMBERED) this.#unwrapped.clear()
      this.#unwrapped.set(line, (unwrapped = this.#unwrap(line)))
    }
    return unwrapped
  }

  content(line: number): string {
    return this.unwrapped(line).content
  }

  isFurtherPiece(line: number): boolean {
    return this.#rejoiner?.continues(line) === true
  }

  /** Every line of a record's message. Any other line has only its content. */
  contents(line: number): string[] {
    const message = this.isFurtherPiece(line) ? undefined : this.#unwrapper.messageOf(this.#whole(line))
    return message?.map(({ content }) => content) ?? [this.content(line)]
  }

  /** What a rule found in whichever state of the line it matched; `message` is always there. */
  captures({ pattern }: ListedRule, line: number): Captures & { message: string } {
    for (const text of this.#textsOf(line)) {
      const content = seenPart(text)
      const match = pattern.exec(content)
      if (match) return { ...match.groups, message: match.groups?.message ?? content }
    }
    return { message: this.content(line) }
  }

  classify(content: string): { rule: ListedLineRule; captures: Captures } | undefined {
    const index = (this.#classifier ??= new Classifier(this.rulebook)).classifyAlone(content)
    if (index === 0) return undefined
    const rule = this.rulebook.lineRule(index)
    return { rule, captures: rule.pattern.exec(seenPart(content))?.groups ?? {} }
  }

  roleOf(line: number): Role | undefined {
    return this.classify(this.content(line))?.rule.role
  }

  #whole(line: number): string {
    return this.#rejoiner?.whole(line) ?? this.shown(line)
  }

  #unwrap(line: number): Unwrapped {
    const first = this.#rejoiner?.firstPieceOf(line) ?? line
    if (first !== line) return { ...this.#unwrapper.peel(this.shown(first)), content: '', indent: FURTHER_PIECE }
    const text = this.#whole(line).trimEnd()
    const lines = this.#unwrapper.linesOf(text)
    if (lines.length === 1 && lines[0]) return lines[0]
    return (this.#lineClassifier ??= new LineClassifier(this.rulebook, this.#unwrapper)).classify(text)
  }

  /** All that scan may have matched a rule against, the likeliest first. */
  *#textsOf(line: number): Generator<string, void> {
    const states = statesAsReturns(this.#rejoiner?.whole(line) ?? this.raw(line)).split('\r')
    for (const state of states.reverse()) {
      for (const { content } of this.#unwrapper.linesOf(state)) yield content
      if (this.rulebook.hasUserRules) yield state.slice(unwrapperOf().prefixesOf(state).contentStart)
    }
  }
}

/** The line numbers from `first` to `last`, counting down if need be. */
export function linesFrom(first: number, last: number, step: 1 | -1 = 1): number[] {
  return Array.from({ length: Math.max(0, (last - first) * step + 1) }, (_, at) => first + at * step)
}
