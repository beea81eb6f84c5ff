/** Classifies each line of a block from that line alone. Pure, so that blocks can go to any thread in any order. */
import { Classifier, type Observer } from './classifier.ts'
import { extendKey, fileOf, kindOf, normalPlace, shapeOf } from './keys.ts'
import { fillTemplate, isErrorRole, type Captures, type Role } from './rule.ts'
import type { ListedLineRule, ListedRule, Rulebook } from './rulebook.ts'
import { isPlain, statesAsReturns } from './terminal.ts'
import { parseDuration, timeOf } from './time.ts'
import { peel } from './wrappers.ts'

/** The `indent` of a line with nothing on it. */
export const BLANK = 255
/** How many lines are kept for each fact and pointer rule. */
export const SIGHTINGS_PER_RULE = 12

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
  /** Lines that state a fact or point to another log. */
  sightings: { index: number; rule: number }[]
}

export function transferablesOf({ rules, indents, streams, keys, families }: ScannedBlock): ArrayBuffer[] {
  return [rules.buffer, indents.buffer, streams.buffer, keys.buffer, families.buffer]
}

/** `onUserRule` hears a user rule's index before it runs and -1 after, so that a watchdog can name a runaway. */
export function scanBlock(bytes: Uint8Array, rulebook: Rulebook, onUserRule?: (index: number) => void): ScannedBlock {
  const raw = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength).toString()
  const text = isPlain(raw) ? raw : statesAsReturns(raw)
  const hits = rulebook.gate.keywords.find(text === raw ? bytes : Buffer.from(text))
  const lines = text.split('\n')
  if (raw === '' || raw.endsWith('\n')) lines.pop()

  const scanner = new BlockScanner(rulebook, raw, lines.length, onUserRule)
  const mayRedraw = text !== raw && text.includes('\r')
  let hit = 0
  lines.forEach((line, index) => {
    scanner.classifier.forgetKeywords()
    for (; hits[hit] === index; hit += 2) scanner.classifier.addKeywordRule(hits[hit + 1] ?? 0)
    if (mayRedraw) for (const state of line.split('\r')) scanner.scanState(index, state)
    else scanner.scanState(index, line)
  })
  return scanner.block
}

const HAS_KEY: ReadonlySet<Role> = new Set(['fatal', 'test', 'error', 'sign', 'warning', 'consequence', 'frame'])

/** Of the states of a redrawn line, the weightiest speaks for it, and among equals the last. */
const WEIGHTS: Partial<Record<Role, number>> = {
  fatal: 6,
  test: 5,
  consequence: 4,
  error: 3,
  warning: 2,
  success: 2,
  sign: 1,
}

class BlockScanner implements Observer {
  readonly block: ScannedBlock
  readonly classifier: Classifier
  readonly #raw: string
  #rawLines: string[] | undefined
  readonly #streamIds = new Map([['', 0]])
  readonly #sightingCounts: Uint8Array
  #index = -1
  #weight = 0

  constructor(rulebook: Rulebook, raw: string, lineCount: number, onUserRule?: (index: number) => void) {
    this.classifier = new Classifier(rulebook, this, onUserRule)
    this.#raw = raw
    this.#sightingCounts = new Uint8Array(rulebook.rules.length + 1)
    this.block = {
      lineCount,
      rules: new Uint16Array(lineCount),
      indents: new Uint8Array(lineCount).fill(BLANK),
      streams: new Uint32Array(lineCount),
      keys: new Float64Array(lineCount),
      families: new Uint32Array(lineCount),
      streamNames: [''],
      phaseMarks: [],
      sightings: [],
    }
  }

  scanState(index: number, state: string): void {
    if (index !== this.#index) this.#weight = 0
    this.#index = index
    const { block } = this
    const { content, indent, stream, decoded } = peel(state)
    if (stream !== '') block.streams[index] = this.#streamId(stream)
    if (content === '') return

    const rule = decoded ? this.classifier.classifyAlone(content) : this.classifier.classify(content)
    const weight = (rule && WEIGHTS[rule.role]) ?? 0
    if (weight < this.#weight) return
    this.#weight = weight
    block.rules[index] = rule?.index ?? 0
    block.indents[index] = Math.min(indent, BLANK - 1)
    block.keys[index] = 0
    block.families[index] = rule ? 0 : shapeOf(content)
    if (rule && (HAS_KEY.has(rule.role) || this.classifier.captures.place))
      this.#identify(rule, content, this.classifier.captures)
  }

  wants(rule: ListedRule): boolean {
    return (this.#sightingCounts[rule.index] ?? 0) < SIGHTINGS_PER_RULE
  }

  notice(rule: ListedRule, captures: Captures, content: string): void {
    const index = this.#index
    if (rule.type !== 'phase') {
      this.#sightingCounts[rule.index] = (this.#sightingCounts[rule.index] ?? 0) + 1
      this.block.sightings.push({ index, rule: rule.index })
      return
    }
    this.#rawLines ??= this.#raw.split('\n')
    const name = fillTemplate(rule.name ?? '{name}', captures) || (rule.edge === 'end' ? '' : content)
    this.block.phaseMarks.push({
      index,
      rule: rule.index,
      // A copy, because a slice would keep the whole block alive.
      name: structuredClone(name.slice(0, 120)),
      time: captures.epoch ? Number(captures.epoch) * 1000 : timeOf(this.#rawLines[index] ?? ''),
      durationMs: captures.duration === undefined ? undefined : parseDuration(captures.duration + (rule.unit ?? '')),
    })
  }

  #identify(rule: ListedLineRule, content: string, captures: Captures): void {
    const place = captures.place === undefined ? '' : normalPlace(captures.place)
    const message = captures.message ?? content
    if (rule.role === 'frame' && captures.message === undefined) return
    this.block.keys[this.#index] = extendKey(extendKey(rule.index, place), message)
    if (!isErrorRole(rule.role)) return
    const family = rule.oneCause
      ? rule.index
      : place
        ? extendKey(rule.index, fileOf(place) + kindOf(message))
        : undefined
    this.block.families[this.#index] = family ?? (rule.role === 'test' ? extendKey(0, message) : shapeOf(message))
  }

  #streamId(name: string): number {
    let id = this.#streamIds.get(name)
    if (id === undefined) {
      id = this.block.streamNames.push(structuredClone(name)) - 1
      this.#streamIds.set(name, id)
    }
    return id
  }
}
