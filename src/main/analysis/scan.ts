/** Classifies each line of a block from that line alone. Pure, so that blocks can go to any thread in any order. */
import { Classifier, seenPart, type Observer } from './classifier.ts'
import { extendKey, fileOf, kindOf, normalPlace, shapeOf } from './keys.ts'
import { fillTemplate, type Captures } from './rule.ts'
import type { ListedRule, Rulebook } from './rulebook.ts'
import { windowsOf, type TextWindow } from './text-window.ts'
import { parseDuration, timeOf } from './time.ts'
import type { Traits } from './traits.ts'
import { peel } from './wrappers.ts'

/** The `indent` of a line with nothing on it. */
export const BLANK = 255
/** How many lines are kept for each fact and pointer rule. */
export const SIGHTINGS_PER_RULE = 12
const LONGEST_NAME = 120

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
  rulebook.gate.tuneTo(bytes)
  const windows = windowsOf(bytes)
  const scanner = new BlockScanner(
    rulebook,
    windows.reduce((sum, { lineCount }) => sum + lineCount, 0),
    onUserRule,
  )
  for (const window of windows) scanner.scanWindow(window)
  return scanner.block
}

class BlockScanner implements Observer {
  readonly block: ScannedBlock
  readonly #classifier: Classifier
  readonly #rulebook: Rulebook
  readonly #streamIds = new Map([['', 0]])
  readonly #sightingCounts: Uint8Array
  #window: TextWindow | undefined
  #windowStart = 0
  #index = 0
  #weight = 0

  constructor(rulebook: Rulebook, lineCount: number, onUserRule?: (index: number) => void) {
    this.#classifier = new Classifier(rulebook, this, onUserRule)
    this.#rulebook = rulebook
    this.#sightingCounts = new Uint8Array(rulebook.traits.length)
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

  scanWindow(window: TextWindow): void {
    const hits = this.#rulebook.gate.findKeywords(window.bytes)
    this.#window = window
    this.#windowStart = this.#index
    for (let at = 0, hit = 0; at < window.lineCount; at++, this.#index++) {
      this.#classifier.forgetKeywords()
      for (const end = window.endOf(at); hit < hits.length && (hits[hit] ?? 0) < end; hit += 2) {
        this.#classifier.addKeywordRule(hits[hit + 1] ?? 0)
      }
      this.#weight = 0
      const line = window.line(at)
      if (window.mayRedraw && line.includes('\r')) for (const state of line.split('\r')) this.#scanState(state)
      else this.#scanState(line)
    }
  }

  wants(ruleIndex: number): boolean {
    return (this.#sightingCounts[ruleIndex] ?? 0) < SIGHTINGS_PER_RULE
  }

  notice(rule: ListedRule, captures: Captures, content: string): void {
    const index = this.#index
    if (rule.type !== 'phase') {
      this.#sightingCounts[rule.index] = (this.#sightingCounts[rule.index] ?? 0) + 1
      this.block.sightings.push({ index, rule: rule.index })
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

  #scanState(state: string): void {
    const { block } = this
    const classifier = this.#classifier
    const index = this.#index
    const { content, indent, stream, decoded } = peel(state)
    if (stream !== '') block.streams[index] = this.#streamId(stream)
    if (content === '') return

    const rule = this.#rulebook.traits[decoded ? classifier.classifyAlone(content) : classifier.classify(content)]
    const weight = rule?.weight ?? 0
    if (weight < this.#weight) return
    this.#weight = weight
    block.rules[index] = rule?.index ?? 0
    block.indents[index] = Math.min(indent, BLANK - 1)
    block.keys[index] = 0
    block.families[index] = rule ? 0 : shapeOf(seenPart(content))
    if (rule?.captures && (weight > 0 || classifier.captures)) this.#identify(rule, content, classifier.captures)
  }

  #identify({ index, role, oneCause }: Traits, content: string, captures: Captures | undefined): void {
    const place = captures?.place === undefined ? '' : normalPlace(captures.place)
    const message = captures?.message ?? (role === 'context' ? '' : seenPart(content))
    this.block.keys[this.#index] = extendKey(extendKey(index, place), message)
    if (role !== 'fatal' && role !== 'error' && role !== 'test') return
    if (oneCause) this.block.families[this.#index] = index
    else if (place) this.block.families[this.#index] = extendKey(index, fileOf(place) + kindOf(message))
    else this.block.families[this.#index] = role === 'test' ? extendKey(index, message) : shapeOf(message)
  }

  #streamId(name: string): number {
    let id = this.#streamIds.get(name)
    if (id === undefined) {
      id = this.block.streamNames.push(detached(name)) - 1
      this.#streamIds.set(name, id)
    }
    return id
  }
}

/** A copy, because a slice would keep its whole block alive. */
const detached = (text: string): string => Buffer.from(text).toString()
