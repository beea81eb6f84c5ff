/** Walks scanned blocks in order. Nothing here knows where a block ends, so no result depends on their size. */
import type { Stream } from '../../shared/analysis.ts'
import { LOOKBACK, type Annotations } from './annotations.ts'
import type { ScannedLine } from './diagnostic.ts'
import type { Clue } from './evidence.ts'
import { Joiner } from './joiner.ts'
import { Ledger } from './ledger.ts'
import type { OutlinedPhase } from './outline.ts'
import type { Rulebook } from './rulebook.ts'
import { SIGHTINGS_PER_RULE, type PhaseMark, type ScannedBlock } from './scan.ts'
import { shownText } from './terminal.ts'
import { peel } from './wrappers.ts'

export type { Annotations }

/** Lines of any further job count as lines of none. */
const MOST_STREAMS = 4096

/** All that the verdict needs besides the text of a few lines. Plain data of bounded size. */
export interface Findings {
  lineCount: number
  /** How many ordinary lines the log has. */
  endPosition: number
  clues: Clue[]
  phases: OutlinedPhase[]
  streams: Stream[]
  sightings: { line: number; rule: number }[]
}

export class Assembler {
  readonly #rulebook: Rulebook
  readonly #ledger = new Ledger()
  readonly #joiners = [new Joiner(this.#ledger, 0)]
  readonly #streams = new Map<string, Stream>()
  readonly #sightings = new Map<number, number[]>()
  #finished = false

  constructor(rulebook: Rulebook) {
    this.#rulebook = rulebook
  }

  /** Lines up to this one can no longer change. */
  get settledLines(): number {
    return Math.max(0, this.#ledger.annotations.lineCount - (this.#finished ? 0 : LOOKBACK))
  }

  /** `rawLine` is called only for the few lines whose text matters beyond what scan kept. */
  add(block: ScannedBlock, rawLine: (index: number) => string): void {
    const { annotations } = this.#ledger
    const { rules, indents, streams, keys, families, phaseMarks } = block
    const streamIds = [0]
    let index = 0
    let mark = 0
    const scanned: ScannedLine = {
      line: 0,
      rule: undefined,
      indent: 0,
      key: 0,
      family: 0,
      content: () => peel(shownText(rawLine(index))).content.trimEnd(),
    }
    for (const { index, rule } of block.sightings) this.#sight(rule, annotations.lineCount + 1 + index)
    for (; index < block.lineCount; index++) {
      const localId = streams[index] ?? 0
      const stream = (streamIds[localId] ??= this.#streamId(block.streamNames[localId] ?? ''))
      scanned.line = annotations.append(stream)
      scanned.rule = this.#rulebook.traits[rules[index] ?? 0]
      scanned.indent = indents[index] ?? 0
      scanned.key = keys[index] ?? 0
      scanned.family = families[index] ?? 0
      for (let next = phaseMarks[mark]; next?.index === index; next = phaseMarks[++mark]) {
        this.#markPhase(next, scanned.line, stream)
      }
      this.#joiners[stream]?.add(scanned)
    }
  }

  /** Hands over the next settled lines. */
  take(lineCount: number): Annotations {
    return this.#ledger.annotations.take(lineCount)
  }

  /** All the lines not yet taken, as they stand so far. */
  peek(): Annotations {
    return this.#ledger.annotations.peek()
  }

  finish(): void {
    this.#finished = true
  }

  findings(): Findings {
    const { annotations, evidence, outline, position } = this.#ledger
    const sightings = [...this.#sightings].flatMap(([rule, lines]) => lines.map((line) => ({ line, rule })))
    return {
      lineCount: annotations.lineCount,
      endPosition: position,
      clues: evidence.clues(),
      phases: outline.phases(annotations.lineCount),
      streams: [...this.#streams.values()],
      sightings: sightings.sort((a, b) => a.line - b.line || a.rule - b.rule),
    }
  }

  #markPhase(mark: PhaseMark, line: number, stream: number): void {
    const rule = this.#rulebook.at(mark.rule)
    if (rule.type !== 'phase') return
    this.#joiners[stream]?.interrupt()
    this.#ledger.outline.mark(rule, mark, line, stream)
    if (rule.checkpoint) this.#ledger.record('checkpoint', rule.index, stream, line)
  }

  #sight(rule: number, line: number): void {
    const lines = this.#sightings.get(rule) ?? []
    if (lines.length < SIGHTINGS_PER_RULE) this.#sightings.set(rule, [...lines, line])
  }

  #streamId(name: string): number {
    const known = this.#streams.get(name)
    if (known || this.#joiners.length >= MOST_STREAMS) return known?.id ?? 0
    const id = this.#joiners.length
    this.#joiners.push(new Joiner(this.#ledger, id))
    this.#streams.set(name, { id, name, line: this.#ledger.annotations.lineCount + 1 })
    return id
  }
}
