/** Classifies each line of a block from that line and the log's format alone. Pure, so that blocks can go to any thread in any order. */
import { endsLine, findBreaks, followsWideText, offsetOf } from '../bytes/breaks.ts'
import { countLines } from '../bytes/line-counts.ts'
import { LONGEST_LEAD } from '../bytes/memo.ts'
import { Classifier, seenPart, type Observer } from './classifier.ts'
import { extendKey, fileOf, firstTwoWords, normalPlace, shapeOf } from '../rules/keys.ts'
import type { Classification, ClassificationMemo, MemoPlace } from '../rules/classification-memo.ts'
import { fillTemplate, type Captures } from '../rules/rule.ts'
import type { ListedRule, Rulebook } from '../rules/rulebook.ts'
import { addMilestone, type MilestoneMark } from './milestones.ts'
import { LineClassifier } from './line-classifier.ts'
import type { LineFormat } from './line-format.ts'
import { rankMarkOf, type RankMark } from './rank-marks.ts'
import { rejoinBlock, type Surroundings } from './rejoined-block.ts'
import { FURTHER_PIECE } from './rejoiner.ts'
import { windowsOf, type TextWindow } from './text-window.ts'
import { parseDuration, StampScanner, timeOf, type Stamps } from './time.ts'
import type { Traits } from '../rules/traits.ts'
import { unwrapperOf, type Unwrapper } from './unwrapper.ts'

/** The `indent` of a line with nothing on it. */
export const BLANK = 255
/** How many lines are kept for each fact and pointer rule. */
export const FACT_LINES_PER_RULE = 12
const LONGEST_NAME = 120
const SAMPLED_LINES = 12

export interface PhaseMark {
  /** Of the line, in its block. */
  index: number
  rule: number
  name: string
  time: number | undefined
  durationMs: number | undefined
}

/** The typed arrays have one element for each line. */
export interface ScannedBlock {
  lineCount: number
  /** That it was scanned under. */
  format: LineFormat
  /** The index of the line's rule, or 0. */
  rules: Uint16Array<ArrayBuffer>
  indents: Uint8Array<ArrayBuffer>
  /** Into `streamNames`. */
  streams: Uint32Array<ArrayBuffer>
  /** For a diagnostic, its place and message. */
  keys: Float64Array<ArrayBuffer>
  /** For an error, its file and kind; for a line without a rule, its wording. */
  families: Uint32Array<ArrayBuffer>
  streamNames: string[]
  phaseMarks: PhaseMark[]
  /** The block's first line whose prefix names a phase, and each that names another than the one before. */
  prefixPhases: { index: number; name: string }[]
  milestoneMarks: MilestoneMark[]
  rankMarks: RankMark[]
  /** Only if a line has one. */
  stamps?: Stamps
  /** Lines that state a fact or point to another log. */
  factLines: { index: number; rule: number }[]
  /** By index, of some lines that the assembler is likely to ask for. Reading one there would load the whole block. */
  contents: Map<number, string>
}

export function transferablesOf({ rules, indents, streams, keys, families, stamps }: ScannedBlock): ArrayBuffer[] {
  const arrays = [rules, indents, streams, keys, families, ...(stamps ? [stamps.times, stamps.zones] : [])]
  return arrays.map(({ buffer }) => buffer)
}

export interface ScanOptions {
  format?: LineFormat
  /** Only a log whose lines were broken needs them. */
  surroundings?: Surroundings
  /** Hears a user rule's index before it runs and -1 after, so that a watchdog can name a runaway. */
  onUserRule?: (index: number) => void
}

export function scanBlock(bytes: Uint8Array, rulebook: Rulebook, options: ScanOptions = {}): ScannedBlock {
  const { format, surroundings, onUserRule } = options
  const unwrapper = unwrapperOf(format)
  rulebook.gate.tuneTo(bytes)
  const rejoined =
    format?.hardWrap && rejoinBlock(bytes, surroundings, format.hardWrap, unwrapper, rulebook, onUserRule)
  const scanner = new BlockScanner(rulebook, unwrapper, countLines(bytes).lineCount, onUserRule)
  for (const window of windowsOf(rejoined?.bytes ?? bytes)) scanner.scanWindow(window)
  for (const [index, stream] of rejoined?.furtherPieces ?? []) scanner.markFurtherPiece(index, stream)
  return scanner.block
}

class BlockScanner implements Observer {
  readonly block: ScannedBlock
  readonly #classifier: Classifier
  readonly #lineClassifier: LineClassifier
  readonly #unwrapper: Unwrapper
  /** The user's rules see a line with its learned prefix too. */
  readonly #readsWholeLines: boolean
  readonly #rulebook: Rulebook
  readonly #stampScanner: StampScanner
  readonly #streamIds = new Map([['', 0]])
  readonly #factLineCounts: Uint8Array
  readonly #memo: ClassificationMemo
  /** Of the state at hand. */
  readonly #classification: Classification = { rule: 0, indent: 0, key: 0, family: 0 }
  #window: TextWindow | undefined
  #windowStart = 0
  #index = 0
  #weight = 0
  /** So many bytes at the start of most lines of the window are timestamps and the like. */
  #stampLength = 0
  /** That the last prefix named, undecoded. */
  #phase = ''

  constructor(rulebook: Rulebook, unwrapper: Unwrapper, lineCount: number, onUserRule?: (index: number) => void) {
    this.#classifier = new Classifier(rulebook, this, onUserRule)
    this.#lineClassifier = new LineClassifier(rulebook, unwrapper, this, onUserRule)
    this.#unwrapper = unwrapper
    this.#readsWholeLines = rulebook.hasUserRules && !unwrapper.isPlain
    this.#rulebook = rulebook
    this.#stampScanner = new StampScanner(lineCount)
    this.#memo = rulebook.memo
    this.#factLineCounts = new Uint8Array(rulebook.traits.length)
    this.block = {
      lineCount,
      format: unwrapper.format,
      rules: new Uint16Array(lineCount),
      indents: new Uint8Array(lineCount).fill(BLANK),
      streams: new Uint32Array(lineCount),
      keys: new Float64Array(lineCount),
      families: new Uint32Array(lineCount),
      streamNames: [''],
      phaseMarks: [],
      prefixPhases: [],
      milestoneMarks: [],
      rankMarks: [],
      factLines: [],
      contents: new Map(),
    }
  }

  scanWindow(window: TextWindow): void {
    this.#window = window
    this.#windowStart = this.#index
    const breaks = findBreaks(window.bytes)
    if (this.#unwrapper.isPlain) {
      this.#stampLength = this.#shortestPrefixIn(window, breaks)
      this.#memo.loadStates(window.bytes, breaks, this.#stampLength)
    } else this.#memo.load(window.bytes)
    this.block.stamps = this.#stampScanner.scanWindow(window, breaks, this.#index)
    for (let at = 0, start = 0; at < breaks.length; at++) {
      const lineBreak = breaks[at] ?? 0
      const end = offsetOf(lineBreak)
      if (end > start && this.#read(window, start, lineBreak, at)) this.#record(this.#classification)
      start = end + 1
      if (!endsLine(lineBreak)) continue
      if (this.#completesDiagnostic()) this.#keepContent(window)
      this.#index++
      this.#weight = 0
    }
  }

  markFurtherPiece(index: number, stream: string): void {
    this.block.indents[index] = FURTHER_PIECE
    this.#setStream(stream, index)
  }

  wants(ruleIndex: number): boolean {
    return (this.#factLineCounts[ruleIndex] ?? 0) < FACT_LINES_PER_RULE
  }

  notice(rule: ListedRule, captures: Captures, content: string): void {
    const index = this.#index
    if (rule.type === 'milestone') return addMilestone(this.block.milestoneMarks, index, rule.index, captures)
    if (rule.type === 'rank') return void this.block.rankMarks.push(rankMarkOf(index, rule.index, captures))
    if (rule.type !== 'phase') {
      this.#factLineCounts[rule.index] = (this.#factLineCounts[rule.index] ?? 0) + 1
      this.block.factLines.push({ index, rule: rule.index })
      return
    }
    const name = fillTemplate(rule.name ?? '{name}', captures) || (rule.edge === 'end' ? '' : content)
    this.block.phaseMarks.push({
      index,
      rule: rule.index,
      name: detached(name.slice(0, LONGEST_NAME)),
      time: captures.epoch
        ? Number(captures.epoch) * 1000
        : timeOf(this.#window?.rawLine(index - this.#windowStart) ?? ''),
      durationMs: captures.duration === undefined ? undefined : parseDuration(captures.duration + (rule.unit ?? '')),
    })
  }

  /** Reads one state of the line, and tells whether there is anything on it. */
  #read(window: TextWindow, start: number, lineBreak: number, breakIndex: number): boolean {
    const end = offsetOf(lineBreak)
    const isWide = followsWideText(lineBreak)
    const memo = this.#memo
    const unwrapper = this.#unwrapper
    const stampLength = this.#stampLength
    // All logs share the memo. What is left of a line means the same in each, but the whole line only in a plain one.
    const asLine = unwrapper.isPlain && stampLength < end - start ? memo.findState(breakIndex) : undefined
    if (asLine !== undefined && asLine >= 0) return this.#recall(asLine)

    const state = window.latin1.slice(start, end)
    const { length, contentStart, indent, stream, level, phase, stamp } = unwrapper.prefixesOf(state)
    if (stream !== '') this.#setStream(isWide ? decoded(stream) : stream)
    if (phase !== '') this.#enterPhase(phase)
    if (stamp !== '') this.#setStamp(stamp)
    if (contentStart === state.length) return false
    if (level || this.#readsWholeLines || unwrapper.mayBeRecord(state, contentStart)) {
      return this.#readWhole(window.bytes.toString('utf8', start, end))
    }

    const asContent = length > 0 || asLine === undefined ? memo.findContent(start + length, end) : undefined
    if (asContent !== undefined && asContent >= 0) this.#recall(asContent)
    else {
      const content = isWide ? window.bytes.toString('utf8', start + contentStart, end) : state.slice(contentStart)
      const rule = this.#classifier.classify(content, window.bytes, start + contentStart, end)
      this.#describe(rule, this.#classifier.captures, content, indent)
      if (this.#classifier.concernedObserver) return true
      if (asContent !== undefined) memo.keep(asContent, this.#classification)
    }
    if (asLine !== undefined && stream === '' && length >= stampLength) memo.keep(asLine, this.#classification)
    return true
  }

  /** Among a few of the window's lines. A wrong guess only leaves more lines to be read. */
  #shortestPrefixIn({ latin1 }: TextWindow, breaks: Int32Array): number {
    let shortest = LONGEST_LEAD
    for (let at = 0; at < breaks.length && shortest > 0; at += 1 + Math.floor(breaks.length / SAMPLED_LINES)) {
      const state = latin1.slice(at > 0 ? offsetOf(breaks[at - 1]!) + 1 : 0, offsetOf(breaks[at]!))
      if (state !== '') shortest = Math.min(shortest, this.#unwrapper.prefixesOf(state).length)
    }
    return shortest
  }

  #recall(place: MemoPlace): true {
    this.#memo.read(place, this.#classification)
    return true
  }

  #readWhole(state: string): boolean {
    const { rule, captures, content, indent, stream, phase, stamp } = this.#lineClassifier.classify(state)
    if (stream !== '') this.#setStream(stream)
    if (phase !== '') this.#enterPhase(undecoded(phase))
    if (stamp !== '') this.#setStamp(stamp)
    this.#describe(rule, captures, content, indent)
    return content !== ''
  }

  #describe(index: number, captures: Captures | undefined, content: string, indent: number): void {
    const classification = this.#classification
    const rule = this.#rulebook.traits[index]
    classification.rule = index
    classification.indent = Math.min(indent, BLANK - 1)
    classification.key = 0
    classification.family = rule ? 0 : shapeOf(seenPart(content))
    if (!rule?.captures || (rule.weight === 0 && !captures)) return
    const place = captures?.place === undefined ? '' : normalPlace(captures.place)
    const message = captures?.message ?? (rule.role === 'context' ? '' : seenPart(content))
    classification.key = extendKey(extendKey(index, place), message)
    classification.family = familyOf(rule, place, message)
  }

  #record({ rule, indent, key, family }: Classification): void {
    const weight = this.#rulebook.traits[rule]?.weight ?? 0
    if (weight < this.#weight) return
    const { block } = this
    const index = this.#index
    this.#weight = weight
    block.rules[index] = rule
    block.indents[index] = indent
    block.keys[index] = key
    block.families[index] = family
  }

  #completesDiagnostic(): boolean {
    return this.#index > 0 && this.#rulebook.traits[this.block.rules[this.#index - 1] ?? 0]?.below !== undefined
  }

  #keepContent(window: TextWindow): void {
    // The window has such a log's lines joined again, and the assembler reads them as they are stored.
    if (this.block.format.hardWrap) return
    const raw = decoded(window.rawLine(this.#index - this.#windowStart))
    this.block.contents.set(this.#index, this.#unwrapper.contentOf(raw))
  }

  #enterPhase(name: string): void {
    if (name === this.#phase) return
    this.#phase = name
    this.block.prefixPhases.push({ index: this.#index, name: decoded(name) })
  }

  #setStamp(text: string): void {
    this.block.stamps = this.#stampScanner.scanStamp(text, this.#index)
  }

  #setStream(name: string, index = this.#index): void {
    this.block.streams[index] = this.#streamIds.get(name) ?? this.#addStream(name)
  }

  #addStream(name: string): number {
    const id = this.block.streamNames.push(detached(name)) - 1
    this.#streamIds.set(name, id)
    return id
  }
}

function familyOf({ index, role, oneCause }: Traits, place: string, message: string): number {
  if (role !== 'fatal' && role !== 'error' && role !== 'test') return 0
  if (oneCause) return index
  if (place) return extendKey(index, fileOf(place) + firstTwoWords(message)) >>> 0
  return role === 'test' ? extendKey(index, message) >>> 0 : shapeOf(message)
}

const decoded = (latin1: string): string => Buffer.from(latin1, 'latin1').toString()
const undecoded = (text: string): string => Buffer.from(text).toString('latin1')

/** A copy, because a slice would keep its whole block alive. */
const detached = (text: string): string => Buffer.from(text).toString()
