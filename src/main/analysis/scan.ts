/** Classifies each line of a block from that line alone. Pure, so that blocks can go to any thread in any order. */
import { BlockText } from './block-text.ts'
import { Classifier, seenPart, type Observer } from './classifier.ts'
import { extendKey, fileOf, kindOf, normalPlace, shapeOf } from './keys.ts'
import { fillTemplate, type Captures } from './rule.ts'
import type { ListedRule, Rulebook } from './rulebook.ts'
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
  const text = new BlockText(bytes)
  const hits = rulebook.gate.findKeywords(text.bytes)
  const scanner = new BlockScanner(rulebook, text, onUserRule)
  for (let index = 0, hit = 0; index < text.lineCount; index++) {
    scanner.classifier.forgetKeywords()
    for (const end = text.endOf(index); hit < hits.length && (hits[hit] ?? 0) < end; hit += 2) {
      scanner.classifier.addKeywordRule(hits[hit + 1] ?? 0)
    }
    scanner.scanLine(index)
  }
  return scanner.block
}

class BlockScanner implements Observer {
  readonly block: ScannedBlock
  readonly classifier: Classifier
  readonly #traits: Rulebook['traits']
  readonly #text: BlockText
  readonly #streamIds = new Map([['', 0]])
  readonly #sightingCounts: Uint8Array
  #index = 0
  #weight = 0

  constructor(rulebook: Rulebook, text: BlockText, onUserRule?: (index: number) => void) {
    const { lineCount } = text
    this.classifier = new Classifier(rulebook, this, onUserRule)
    this.#traits = rulebook.traits
    this.#text = text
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

  scanLine(index: number): void {
    this.#index = index
    this.#weight = 0
    const line = this.#text.line(index)
    if (!this.#text.mayRedraw || !line.includes('\r')) return this.#scanState(line)
    for (const state of line.split('\r')) this.#scanState(state)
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
      time: captures.epoch ? Number(captures.epoch) * 1000 : timeOf(this.#text.rawLine(index)),
      durationMs: captures.duration === undefined ? undefined : parseDuration(captures.duration + (rule.unit ?? '')),
    })
  }

  #scanState(state: string): void {
    const { block, classifier } = this
    const index = this.#index
    const { content, indent, stream, decoded } = peel(state)
    if (stream !== '') block.streams[index] = this.#streamId(stream)
    if (content === '') return

    const rule = this.#traits[decoded ? classifier.classifyAlone(content) : classifier.classify(content)]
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
