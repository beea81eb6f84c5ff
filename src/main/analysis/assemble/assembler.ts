/** Walks scanned blocks in order. Nothing here knows where a block ends, so no result depends on their size. */
import type { Stream } from '../../../shared/analysis.ts'
import { partitionPoint } from '../../../shared/partition-point.ts'
import type { Timeline } from '../../../shared/time.ts'
import { LOOKBACK, type Annotations } from './annotations.ts'
import type { Clue } from './evidence.ts'
import { ECHO_REACH, LineCursor, type RawLine } from './line-cursor.ts'
import type { PreassembledStretch } from './preassemble.ts'
import { AssemblyState } from './assembly-state.ts'
import { MilestoneTracker, type Milestones } from './milestones.ts'
import type { OutlinedPhase } from './outline.ts'
import { RankTracker, type RankFindings } from './ranks.ts'
import { PossibleRestarts, type PossibleRestart } from './possible-restarts.ts'
import { StreamTable } from './stream-table.ts'
import { TimelineBuilder } from './timeline.ts'
import type { Rulebook } from '../rules/rulebook.ts'
import { FURTHER_PIECE } from '../scan/rejoiner.ts'
import { BLANK, FACT_LINES_PER_RULE, type PhaseMark, type ScannedBlock } from '../scan/scan.ts'
import type { RankMark } from '../scan/rank-marks.ts'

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
  readonly #possibleRestarts = new PossibleRestarts(this.#state)
  readonly #streams = new StreamTable(this.#state)
  readonly #factLines = new Map<number, number[]>()
  readonly #milestones = new MilestoneTracker()
  readonly #timeline = new TimelineBuilder(this.#state.outline)
  readonly #ranks = new RankTracker()
  readonly #cursor: LineCursor
  /** By a stream's number in the block at hand. */
  #streamIds = [0]
  #finished = false

  constructor(rulebook: Rulebook) {
    this.#rulebook = rulebook
    this.#cursor = new LineCursor(rulebook)
  }

  /** Lines up to this one can no longer change. */
  get settledLines(): number {
    return Math.max(0, this.#state.annotations.lineCount - (this.#finished ? 0 : LOOKBACK))
  }

  add(block: ScannedBlock, rawLine: RawLine, stretches: readonly PreassembledStretch[] = []): void {
    const { lineCount } = this.#state.annotations
    for (const { index, rule } of block.factLines) this.#noteFactLine(rule, lineCount + 1 + index)
    for (const mark of block.rankMarks) this.#noteRank(mark, lineCount + 1 + mark.index)
    this.#cursor.enter(block, rawLine, lineCount)
    this.#streamIds = [0]
    let index = 0
    for (const stretch of stretches) {
      this.#walk(block, index, stretch.from)
      const fits = this.#fits(block, stretch)
      if (fits) this.#appendStretch(block, stretch)
      index = fits ? stretch.to : stretch.from
    }
    this.#walk(block, index, block.lineCount)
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
      streams: this.#streams.streams,
      hasMoreStreams: this.#streams.hasOverflowed,
      ranks: this.#ranks.findings(),
      factLines: factLines.sort((a, b) => a.line - b.line || a.rule - b.rule),
      milestones: this.#milestones.milestones(),
      timeline: this.#timeline.timeline(annotations.lineCount),
    }
  }

  #walk(block: ScannedBlock, from: number, to: number): void {
    const { annotations, outline } = this.#state
    const { joiners } = this.#streams
    const { streams, prefixPhases, phaseMarks, milestoneMarks, stamps } = block
    const firstIn = (marks: { index: number }[]): number =>
      partitionPoint(marks.length, (at) => marks[at]!.index < from)
    let prefixPhase = firstIn(prefixPhases)
    let mark = firstIn(phaseMarks)
    let milestone = firstIn(milestoneMarks)
    for (let index = from; index < to; index++) {
      const stream = this.#streamIdIn(block, streams[index]!, annotations.lineCount + 1)
      const scanned = this.#cursor.moveTo(index, annotations.append(stream))
      const { line, rule, indent } = scanned
      for (let next = prefixPhases[prefixPhase]; next?.index === index; next = prefixPhases[++prefixPhase]) {
        outline.enter(next.name, line, stamps?.times[index] || undefined)
      }
      for (let next = phaseMarks[mark]; next?.index === index; next = phaseMarks[++mark]) {
        this.#markPhase(next, line, stream)
      }
      if (indent !== BLANK && indent !== FURTHER_PIECE) this.#possibleRestarts.add(scanned)
      for (let next = milestoneMarks[milestone]; next?.index === index; next = milestoneMarks[++milestone]) {
        this.#milestones.add(this.#rulebook.milestoneRule(next.rule), next, line)
      }
      // The joiner counts the work that a rule knows.
      if (!rule && this.#milestones.advancedLine === line) this.#state.addWork(stream)
      this.#addTime(block, index, line)
      joiners[stream]?.add(scanned)
    }
  }

  /** Whether walking the stretch's lines now would give just what it holds. */
  #fits(block: ScannedBlock, { from, to, rules, streams, chatterBefore }: PreassembledStretch): boolean {
    const traits = rules.flatMap((rule) => this.#rulebook.traits[rule] ?? [])
    const joiners = streams.flatMap(({ id }) => this.#streams.joinerNamed(block.streamNames[id]!) ?? [])
    return (
      this.#state.chatter === chatterBefore &&
      this.#streams.hasRoomFor(streams.length) &&
      joiners.every((joiner) => joiner.isLikeNewFor(traits)) &&
      !(this.#state.outline.isIdle && traits.some(({ opens }) => opens)) &&
      this.#possibleRestarts.ignores(block, from, to)
    )
  }

  #appendStretch(block: ScannedBlock, { from, to, kinds, occurrences, gains, streams }: PreassembledStretch): void {
    const { annotations, outline } = this.#state
    const firstLine = annotations.lineCount + 1
    for (const { id, firstIndex } of streams) this.#streamIdIn(block, id, firstLine + firstIndex - from)
    const streamIds = new Uint16Array(to - from)
    if (streams.some(({ id }) => id > 0))
      streamIds.set(block.streams.subarray(from, to).map((id) => this.#streamIds[id]!))
    const { offsets } = occurrences
    const warningsBefore = outline.warnings
    for (let at = 0, warnings = 0; at < streamIds.length;) {
      while (warnings < offsets.length && offsets[warnings]! < at) warnings++
      outline.warnings = warningsBefore + warnings
      this.#addTime(block, from + at, firstLine + at)
      at = block.stamps ? at + 1 : this.#timeline.nextSampledLine - firstLine
    }
    outline.warnings = warningsBefore + offsets.length
    annotations.appendAll({ kinds, occurrences, streams: streamIds })
    this.#state.addGains(gains, firstLine - 1, this.#streamIds)
    for (let index = Math.max(from, to - ECHO_REACH); index < to; index++)
      this.#cursor.moveTo(index, firstLine + index - from)
  }

  #addTime({ rules, stamps }: ScannedBlock, index: number, line: number): void {
    const showsWork = this.#rulebook.traits[rules[index]!]?.advances === true || this.#milestones.countedLine === line
    this.#timeline.add(line, stamps?.times[index] ?? NaN, stamps?.zones[index] ?? NaN, showsWork)
  }

  #markPhase(mark: PhaseMark, line: number, stream: number): void {
    const rule = this.#rulebook.at(mark.rule)
    if (rule.type !== 'phase') return
    this.#streams.joiners[stream]?.interrupt()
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

  /** `line` is the stream's first, in case it is new. */
  #streamIdIn({ streamNames }: ScannedBlock, idInBlock: number, line: number): number {
    return (this.#streamIds[idInBlock] ??= this.#streams.idOf(streamNames[idInBlock]!, line))
  }
}
