/** Walks scanned blocks in order. Nothing here knows where a block ends, so no result depends on their size. */
import type { Stream } from '../../../shared/analysis.ts'
import type { Timeline } from '../../../shared/time.ts'
import { LOOKBACK, type Annotations } from './annotations.ts'
import type { ScannedLine } from './diagnostic.ts'
import type { Clue } from './evidence.ts'
import { Joiner } from './joiner.ts'
import { AssemblyState } from './assembly-state.ts'
import { MilestoneTracker, type Milestones } from './milestones.ts'
import type { OutlinedPhase } from './outline.ts'
import { MOST_STREAMS, RankTracker, type RankFindings } from './ranks.ts'
import { PossibleRestarts, type PossibleRestart } from './possible-restarts.ts'
import { TimelineBuilder } from './timeline.ts'
import type { Rulebook } from '../rules/rulebook.ts'
import { FURTHER_PIECE } from '../scan/rejoiner.ts'
import { BLANK, FACT_LINES_PER_RULE, type PhaseMark, type ScannedBlock } from '../scan/scan.ts'
import type { RankMark } from '../scan/rank-marks.ts'
import { unwrapperOf } from '../scan/unwrapper.ts'

export type { Annotations }

/** All that the verdict needs besides the text of a few lines. Plain data of bounded size. */
export interface Findings {
  lineCount: number
  /** The position, and each stream's work, at the end of the log. */
  endPosition: number
  endWork: number[]
  possibleRestarts: PossibleRestart[]
  /** The tools that printed something, each with its first line. */
  tools: Record<string, number>
  clues: Clue[]
  phases: OutlinedPhase[]
  streams: Stream[]
  /** There were more than can be told apart. */
  hasMoreStreams: boolean
  ranks: RankFindings
  factLines: { line: number; rule: number }[]
  milestones: Milestones
  timeline: Timeline
}

export class Assembler {
  readonly #rulebook: Rulebook
  readonly #state = new AssemblyState()
  readonly #joiners = [new Joiner(this.#state, 0)]
  readonly #possibleRestarts = new PossibleRestarts(this.#state)
  readonly #streams = new Map<string, Stream>()
  readonly #factLines = new Map<number, number[]>()
  readonly #milestones = new MilestoneTracker()
  readonly #timeline = new TimelineBuilder(this.#state.outline)
  readonly #ranks = new RankTracker()
  #hasMoreStreams = false
  #finished = false

  constructor(rulebook: Rulebook) {
    this.#rulebook = rulebook
  }

  /** Lines up to this one can no longer change. */
  get settledLines(): number {
    return Math.max(0, this.#state.annotations.lineCount - (this.#finished ? 0 : LOOKBACK))
  }

  /** `rawLine` is called only for the few lines whose text matters beyond what scan kept. */
  add(block: ScannedBlock, rawLine: (index: number) => string): void {
    const { annotations } = this.#state
    const { rules, indents, streams, keys, families, phaseMarks, milestoneMarks, stamps } = block
    const streamIds = [0]
    let index = 0
    let mark = 0
    let prefixPhase = 0
    let milestone = 0
    const scanned: ScannedLine = {
      line: 0,
      rule: undefined,
      indent: 0,
      key: 0,
      family: 0,
      content: () => block.contents.get(index) ?? unwrapperOf(block.format).contentOf(rawLine(index)),
    }
    for (const { index, rule } of block.factLines) this.#noteFactLine(rule, annotations.lineCount + 1 + index)
    for (const mark of block.rankMarks) this.#noteRank(mark, annotations.lineCount + 1 + mark.index)
    for (; index < block.lineCount; index++) {
      const localId = streams[index] ?? 0
      const stream = (streamIds[localId] ??= this.#streamId(block.streamNames[localId] ?? ''))
      scanned.line = annotations.append(stream)
      scanned.rule = this.#rulebook.traits[rules[index] ?? 0]
      scanned.indent = indents[index] ?? 0
      scanned.key = keys[index] ?? 0
      scanned.family = families[index] ?? 0
      for (
        let next = block.prefixPhases[prefixPhase];
        next?.index === index;
        next = block.prefixPhases[++prefixPhase]
      ) {
        this.#state.outline.enter(next.name, scanned.line, stamps?.times[index] || undefined)
      }
      for (let next = phaseMarks[mark]; next?.index === index; next = phaseMarks[++mark]) {
        this.#markPhase(next, scanned.line, stream)
      }
      if (scanned.indent !== BLANK && scanned.indent !== FURTHER_PIECE) this.#possibleRestarts.add(scanned)
      for (let next = milestoneMarks[milestone]; next?.index === index; next = milestoneMarks[++milestone]) {
        this.#milestones.add(this.#rulebook.milestoneRule(next.rule), next, scanned.line)
      }
      // The joiner counts the work that a rule knows.
      if (!scanned.rule && this.#milestones.advancedLine === scanned.line)
        this.#state.work[stream] = this.#state.workIn(stream) + 1
      const showsWork = scanned.rule?.advances === true || this.#milestones.countedLine === scanned.line
      this.#timeline.add(scanned.line, stamps?.times[index] ?? NaN, stamps?.zones[index] ?? NaN, showsWork)
      this.#joiners[stream]?.add(scanned)
    }
  }

  /** Hands over the next settled lines. */
  take(lineCount: number): Annotations {
    return this.#state.annotations.take(lineCount)
  }

  /** All the lines not yet taken, as they stand so far. */
  peek(): Annotations {
    return this.#state.annotations.peek()
  }

  finish(): void {
    this.#finished = true
  }

  findings(): Findings {
    const { annotations, evidence, outline, position, work, toolStarts } = this.#state
    const factLines = [...this.#factLines].flatMap(([rule, lines]) => lines.map((line) => ({ line, rule })))
    return {
      lineCount: annotations.lineCount,
      endPosition: position,
      endWork: [...work],
      possibleRestarts: [...this.#possibleRestarts.found],
      tools: Object.fromEntries(
        this.#rulebook.tools.flatMap((tool, at) => (toolStarts[at] ? [[tool, toolStarts[at]]] : [])),
      ),
      clues: evidence.clues(),
      phases: outline.phases(annotations.lineCount),
      streams: [...this.#streams.values()],
      hasMoreStreams: this.#hasMoreStreams,
      ranks: this.#ranks.findings(),
      factLines: factLines.sort((a, b) => a.line - b.line || a.rule - b.rule),
      milestones: this.#milestones.milestones(),
      timeline: this.#timeline.timeline(annotations.lineCount),
    }
  }

  #markPhase(mark: PhaseMark, line: number, stream: number): void {
    const rule = this.#rulebook.at(mark.rule)
    if (rule.type !== 'phase') return
    this.#joiners[stream]?.interrupt()
    if (!rule.fallback) this.#state.toolStarts[this.#rulebook.tools.indexOf(rule.tool)] ??= line
    this.#state.outline.mark(rule, mark, line, stream)
    if (rule.startsStep) this.#state.record('step', rule.index, stream, line)
  }

  #noteRank(mark: RankMark, line: number): void {
    const rule = this.#rulebook.at(mark.rule)
    if (rule.type === 'rank') this.#ranks.add(rule, mark, line)
  }

  #noteFactLine(rule: number, line: number): void {
    const lines = this.#factLines.get(rule) ?? []
    if (lines.length < FACT_LINES_PER_RULE) this.#factLines.set(rule, [...lines, line])
  }

  #streamId(name: string): number {
    const known = this.#streams.get(name)
    if (known) return known.id
    this.#hasMoreStreams = this.#streams.size >= MOST_STREAMS
    if (this.#hasMoreStreams) return 0
    const id = this.#joiners.length
    this.#joiners.push(new Joiner(this.#state, id))
    this.#state.work.push(0)
    this.#streams.set(name, { id, name, line: this.#state.annotations.lineCount + 1 })
    return id
  }
}
