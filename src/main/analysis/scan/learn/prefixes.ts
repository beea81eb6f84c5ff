/** Learns the prefixes of a log: what a stretch of its lines begins with, if the rules recognise more once that is off. */
import { isLevel } from '../levels.ts'
import type { LearnedPrefix } from '../line-format.ts'
import { startsRecord } from '../records.ts'
import { Unwrapper } from '../unwrapper.ts'
import { endsInSpace, leadingFields, shapeOfValue, type Field } from './fields.ts'
import { finishedPrefix, linesFitting, openPrefix, withMarkers, type FittingLine } from './prefix-pattern.ts'
import { ALARMING, type Recognition } from './recognition.ts'
import { spread } from './samples.ts'
import { stretchesOf } from './stretches.ts'

const MOST_PREFIXES = 4
/** How many lines of a stretch are searched for its fields. */
const LINES_FOR_FIELDS = 120
/** How many are put to the rules: some from all over, some alarming ones, the frames or snippets below those, and the last. */
const LINES_FOR_RULES = { spread: 40, alarming: 30, below: 10, last: 20 }

/** `make: ` is a name with a colon, and a space. */
const FIELDS_OF_A_TOOLS_NAME = 2
const MOST = 0.8
const ALL_BUT_A_FEW = 0.98
const DISTINCTIVE_MARKS = 3
/** No chance makes the rules recognise this much more. */
const CLEAR_GAIN = 3
const HOLDS_NAME_AND_MARK = /\d|[A-Za-z].*[^A-Za-z ]|[^A-Za-z ].*[A-Za-z]/
const ENDS_IN_MARK = /[^\w ] *$/
const PROSE = /^\W*[A-Za-z][a-z]+ [a-z]+ /

/** A line, and the text in it that a prefix is looked for at the start of. */
interface Line {
  whole: string
  text: string
}

export function learnPrefixes(sample: string[], recognition: Recognition): LearnedPrefix[] {
  const lines = sample.filter((line) => line.trim() !== '')
  const prefixes: LearnedPrefix[] = []
  while (prefixes.length < MOST_PREFIXES) {
    const next = new PrefixSearch(lines, prefixes, recognition).find()
    if (!next) break
    prefixes.push(next)
  }
  return prefixes
}

/** Looks for one more prefix, outside or inside those that come off already. */
class PrefixSearch {
  readonly #lines: string[]
  readonly #prefixes: LearnedPrefix[]
  readonly #unwrapper: Unwrapper
  readonly #recognition: Recognition

  constructor(lines: string[], prefixes: LearnedPrefix[], recognition: Recognition) {
    this.#lines = lines
    this.#prefixes = prefixes
    this.#unwrapper = new Unwrapper({ prefixes })
    this.#recognition = recognition
  }

  find(): LearnedPrefix | undefined {
    const outside = this.#lines.map((whole) => ({ whole, text: whole }))
    const inside = this.#lines.map((whole) => ({ whole, text: whole.slice(this.#unwrapper.prefixesOf(whole).length) }))
    const hasPrefixes = inside.some(({ whole, text }) => whole !== text)
    // A known prefix may be only the start of the real one, so the first search is outside it too.
    const sides = [...(hasPrefixes && this.#prefixes.length === 0 ? [outside] : []), inside].map((side) =>
      side.filter(({ text }) => text.trim() !== ''),
    )
    for (const side of sides) {
      const prefix = this.#prefixOf(side, true)
      if (prefix) return prefix
    }
    for (const stretch of sides.flatMap(stretchesOf)) {
      const prefix = this.#prefixOf(stretch, false)
      if (prefix) return prefix
    }
    return undefined
  }

  #prefixOf(lines: Line[], isWhole: boolean): LearnedPrefix | undefined {
    const texts = lines.map(({ text }) => text)
    const probes = spread(texts, LINES_FOR_FIELDS)
    const allFields = leadingFields(probes)
    if (allFields.length === 0) return undefined
    const tried = linesForRules(lines)
    const before = this.#recognition.score(tried, this.#unwrapper)

    let best: { fields: Field[]; gain: number; lineCount: number } | undefined
    for (let count = 1; count <= allFields.length; count++) {
      const fields = allFields.slice(0, count)
      const alike = linesFitting(fields, probes)
      if (!isEndOfPrefix(fields, alike)) continue
      const mayBeToolsName = isWhole && count <= FIELDS_OF_A_TOOLS_NAME
      const fitting = mayBeToolsName ? this.#withoutToolsOwn(fields, alike) : alike
      if (fitting.length < alike.length * MOST) continue
      const prefix =
        fitting.length < alike.length ? finishedPrefix(fields, fitting, false) : openPrefix(fields, fitting)
      const unwrapper = this.#unwrapperWith(prefix)
      const gain = this.#recognition.score(tried, unwrapper) - before
      const isWorthwhile =
        gain > 0 || (gain === 0 && (this.#hidesIndentation(fitting, probes) || (isWhole && fitting.every(endsInLevel))))
      // Where the rules cannot tell two ends apart, what every line has belongs to the prefix.
      const isBetter =
        isWorthwhile && (!best || gain > best.gain || (gain === best.gain && fitting.length === best.lineCount))
      if (!isBetter || !this.#isBorneOut(fitting, isWhole, gain, tried, unwrapper)) continue
      best = { fields, gain, lineCount: fitting.length }
    }
    if (!best) return undefined

    const { fields } = best
    const fitting = linesFitting(fields, texts)
    const kept = this.#withoutToolsOwn(fields, fitting)
    const isOpen = isWhole && kept.length >= texts.length * ALL_BUT_A_FEW && isDistinctive(fields)
    const finished = finishedPrefix(fields, kept, isOpen)
    const prefix = isWhole ? withMarkers(finished, texts) : finished
    return kept.length > 0 && this.#recognition.score(tried, this.#unwrapperWith(prefix)) >= before ? prefix : undefined
  }

  /** Some rules match anywhere in a line, and so gain nothing. Their diagnostics still need the lines' indentation. */
  #hidesIndentation(fitting: FittingLine[], texts: string[]): boolean {
    const indented = fitting.filter(({ rest }) => rest.startsWith('  ')).length
    const isNew = fitting.every(({ text }) => this.#unwrapper.prefixesOf(text).length === 0)
    return isNew && fitting.length >= texts.length * MOST && indented > 0 && indented < fitting.length
  }

  /** Lines may start alike by chance, as a list's do. That is likely in a stretch, or with only words or only a bullet. */
  #isBorneOut(lines: FittingLine[], isWhole: boolean, gain: number, tried: string[], unwrapper: Unwrapper): boolean {
    const recognition = this.#recognition
    const starts = spread(lines, 8).map(({ text, rest }) => text.slice(0, text.length - rest.length))
    const isKnown = starts.filter((start) => recognition.knowsStart(start)).length > starts.length / 2
    if (isWhole && gain >= CLEAR_GAIN) return true
    if (isKnown || recognition.losesFindings(tried, this.#unwrapper, unwrapper)) return false
    const isNamed = starts.every((start) => HOLDS_NAME_AND_MARK.test(start))
    if (isWhole && isNamed) return true
    if (starts.some((start) => PROSE.test(start))) return false
    const known = recognition.findings(tried, this.#unwrapper)
    const found = [...recognition.findings(tried, unwrapper)]
    const keepsAll = [...known].every((rule) => found.includes(rule) || !recognition.isOfTool(rule))
    const findsMore = found.some((rule) => recognition.isOfTool(rule) && !known.has(rule))
    const isSetOff = isNamed && starts.every((start) => ENDS_IN_MARK.test(start))
    return findsMore || (isSetOff && found.length > 0 && keepsAll)
  }

  /** Leaves out the few lines whose start only looks like the prefix, as `make: *** Error 1` does among `node1: ` lines. */
  #withoutToolsOwn(fields: Field[], lines: FittingLine[]): FittingLine[] {
    const open = new Unwrapper({ prefixes: [openPrefix(fields, lines)] })
    const names = fields.flatMap((field, at) => (field.isTime ? [] : [at]))
    const shapes = new Map<string, string>()
    const shapeOf = (value = ''): string => {
      if (!shapes.has(value)) shapes.set(value, isLevel(value.trim()) ? 'level' : shapeOfValue(value))
      return shapes.get(value) ?? ''
    }
    const dropped = new Set<FittingLine>()
    for (const at of names) {
      for (const alike of Map.groupBy(lines, ({ values }) => shapeOf(values[at])).values()) {
        if (alike.length > lines.length / 2) continue
        const texts = spread(alike, 8).map(({ text }) => text)
        if (this.#recognition.score(texts, open) >= this.#recognition.score(texts, this.#unwrapper)) continue
        for (const line of alike) dropped.add(line)
      }
    }
    return lines.filter((line) => !dropped.has(line))
  }

  #unwrapperWith(prefix: LearnedPrefix): Unwrapper {
    return new Unwrapper({ prefixes: [...this.#prefixes, prefix] })
  }
}

/** A logger's prefix stands before messages that no rule may know. Only its level shows where it ends. */
function endsInLevel({ text, values }: FittingLine): boolean {
  const named = values.filter((value) => /\w/.test(value))
  return !startsRecord(text, 0) && named.length > 1 && isLevel(named.at(-1)?.trim() ?? '')
}

function linesForRules(lines: Line[]): string[] {
  const places = lines.flatMap(({ text }, at) => (ALARMING.test(text) ? at : []))
  const chosen = new Set([
    ...spread(lines, LINES_FOR_RULES.spread),
    ...spread(places, LINES_FOR_RULES.alarming).flatMap((at) => lines[at] ?? []),
    ...spread(places, LINES_FOR_RULES.below).flatMap((at) => lines[at + 1] ?? []),
    ...lines.slice(-LINES_FOR_RULES.last),
  ])
  return [...chosen].map(({ whole }) => whole)
}

/** Whether hardly any tool's line could start with these fields, whatever their values. */
function isDistinctive(fields: Field[]): boolean {
  const marks = fields.filter((field) => !endsInSpace(field))
  return marks.length >= DISTINCTIVE_MARKS || marks.some(({ isTime, separator }) => isTime || separator === '\\t')
}

/** Where a space always follows the last field, the prefix takes that too. Nor does it end inside the marks of `g++`. */
function isEndOfPrefix(fields: Field[], lines: FittingLine[]): boolean {
  const last = fields.at(-1)
  if (!last || endsInSpace(last) || last.separator === '\\t') return true
  return lines.some(({ text, rest }) => rest !== '' && rest[0] !== ' ' && rest[0] !== text.at(-rest.length - 1))
}
