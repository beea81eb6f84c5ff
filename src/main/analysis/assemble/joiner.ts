/** Joins the lines of one stream into diagnostics, and records the clues among them. */
import { CONTINUES_FLAG, INSTANTIATION_FLAG, LineKind } from '../../../shared/analysis.ts'
import { LOOKBACK } from './annotations.ts'
import { isProse, OpenDiagnostic, type ScannedLine } from './diagnostic.ts'
import type { Clue } from './evidence.ts'
import { extendKey, firstTwoWords } from '../rules/keys.ts'
import type { AssemblyState } from './assembly-state.ts'
import { FURTHER_PIECE } from '../scan/rejoiner.ts'
import { BLANK } from '../scan/scan.ts'
import type { Traits } from '../rules/traits.ts'

/** Errors of one family are one cause when at most this many ordinary lines lie between them. */
const REPEAT_GAP = 30
const MOST_REPEATABLE = 8
const MOST_REPEATS = 50
const LONGEST_SNIPPET = 6
const NO_LEAD: readonly number[] = []

/** Context that waits for its message. Frames are held as negative line numbers. */
interface Lead {
  rule: Traits
  indent: number
  /** Of the place that it names, if any. */
  key: number
  lines: number[]
  lastWasFrame: boolean
  /** Its first frame, if it has one yet, lies inside a function. */
  caught?: boolean
  /** How many of the lines stand above a step of an instantiation, and are flagged so. */
  flagged: number
}

export class Joiner {
  readonly #state: AssemblyState
  readonly #stream: number
  #open: OpenDiagnostic | undefined
  /** The open diagnostic is not yet counted, because its next line says what it is. */
  #awaitsBelow = false
  #lead: Lead | undefined
  #lastReport: Clue | undefined
  /** The last consequence was one that leads. */
  #introduced = false
  /** An error was printed that no excuse has answered. */
  #hasErred = false
  /** The next backtrace continues a chain of exceptions. */
  #chained = false
  /** The last exception with a backtrace, and those that it was raised because of. */
  #chain: Clue[] = []
  /** The errors since the last consequence that a later one may repeat. */
  #repeatable: Clue[] = []

  constructor(state: AssemblyState, stream: number) {
    this.#state = state
    this.#stream = stream
  }

  /** No line that it has seen waits for a later one. */
  get isIdle(): boolean {
    return !this.#open && !this.#lead
  }

  /** Whether it would take lines of these rules, which bear on no clue, just as a new joiner does. */
  isLikeNewFor(rules: Traits[]): boolean {
    const isMovedBy = ({ goesOn, exits }: Traits): boolean =>
      (goesOn && this.#hasErred) || (exits && this.#hasJustReported)
    return this.isIdle && !rules.some(isMovedBy)
  }

  add(scanned: ScannedLine): void {
    if (scanned.indent === BLANK) return this.#addBlank(scanned.line)
    if (scanned.rule?.onlyIntroduced && !this.#introduced) scanned.rule = undefined
    if (this.#awaitsBelow) this.#completeWith(scanned)
    if (this.#lead && this.#continueLead(this.#lead, scanned)) return
    const role = scanned.rule?.role
    if (scanned.rule?.chains) this.#chained = true
    const open = this.#open
    if (open?.wants(scanned) && !startsAnotherBacktrace(open, scanned)) {
      this.#state.position -= open.doubtful
      return open.take(scanned)
    }
    // The diagnostic stays open, since an include chain may lead to one of its notes.
    if (role === 'context' && scanned.rule) return this.#startLead(scanned.rule, scanned)
    if (!isProse(role) || !open?.takeUndecided(scanned.line)) this.#open = undefined
    const { position } = this.#state
    this.#start(scanned, scanned.rule, NO_LEAD)
    if (open && open === this.#open) open.doubtful += this.#state.position - position
  }

  /** Nothing continues across the edge of a phase. */
  interrupt(): void {
    this.#open = this.#lead = undefined
    this.#awaitsBelow = this.#introduced = this.#hasErred = this.#chained = false
    this.#repeatable = []
  }

  get #hasJustReported(): boolean {
    return this.#lastReport?.work === this.#state.workIn(this.#stream)
  }

  #addBlank(line: number): void {
    this.#state.annotations.setKind(line, LineKind.Blank)
    if (this.#lead && awaitsSnippet(this.#lead)) return void this.#lead.lines.push(line)
    this.#lead = undefined
    if (this.#open?.takeBlank(line)) return
    this.#open = undefined
    this.#awaitsBelow = false
  }

  #startLead(rule: Traits, { line, indent, key }: ScannedLine): void {
    this.#lead = { rule, indent, key: rule.snippetAbove ? key : 0, lines: [line], lastWasFrame: false, flagged: 0 }
  }

  /** Returns whether the line was dealt with. */
  #continueLead(lead: Lead, scanned: ScannedLine): boolean {
    const { line, rule, indent } = scanned
    const role = rule?.role
    const { endsIn } = lead.rule
    // Where pasting lost the indentation, the line under a frame is still its source.
    const inBacktrace =
      endsIn && (role === 'frame' || role === 'detail' || indent > lead.indent || (lead.lastWasFrame && isProse(role)))
    const inSnippet = awaitsSnippet(lead) && (role === 'detail' || isProse(role))
    if (role === 'context' || indent === FURTHER_PIECE || inBacktrace || inSnippet) {
      if (inBacktrace) this.#state.annotations.setKind(line, LineKind.Frame | CONTINUES_FLAG)
      if (role === 'context' && rule?.instantiates) this.#flagAboveStep(lead)
      if (lead.lines.length < LOOKBACK) lead.lines.push(inBacktrace ? -line : line)
      if (role === 'frame') lead.caught ??= !rule?.outermost
      lead.lastWasFrame = role === 'frame' && indent <= lead.indent
      return true
    }
    this.#lead = undefined
    if (role === 'detail' && this.#open) {
      this.#open.undecided.push(...lead.lines)
      return false
    }
    this.#open = undefined
    const fallsToEnding = endsIn && (isProse(role) || endsIn.role === 'warning')
    if (fallsToEnding) scanned.key = extendKey(endsIn.index, scanned.content())
    if (lead.key !== 0) scanned.key = extendKey(scanned.key, String(lead.key))
    this.#start(scanned, fallsToEnding ? endsIn : rule, lead.lines)
    this.#noteWhetherCaught(lead)
    return true
  }

  #noteWhetherCaught({ caught = false }: Lead): void {
    const clue = this.#open?.clue
    if (!clue?.hasFrames) return
    // The earlier exceptions of a chain share the fate of its last.
    this.#chain = clue.chained ? [...this.#chain.slice(-MOST_REPEATABLE), clue] : [clue]
    for (const link of this.#chain) link.caught = caught
  }

  #flagAboveStep(lead: Lead): void {
    const { annotations } = this.#state
    for (const line of lead.lines.slice(lead.flagged)) annotations.addFlag(Math.abs(line), INSTANTIATION_FLAG)
    lead.flagged = lead.lines.length
  }

  #start(scanned: ScannedLine, rule: Traits | undefined, lead: readonly number[]): void {
    const state = this.#state
    const { line } = scanned
    if (!rule) return this.#addOrdinary(line, scanned.echoes ? LineKind.Chatter : LineKind.Plain)
    if (rule.advances) state.addWork(this.#stream)
    if (rule.toolIndex >= 0) state.toolStarts[rule.toolIndex] ??= line
    switch (rule.role) {
      case 'warning':
      case 'fatal':
      case 'test':
      case 'error':
        return this.#startDiagnostic(scanned, rule, lead)
      case 'consequence':
        this.#repeatable = []
        this.#introduced = rule.leads
        this.#chained = false
        return this.#startClue(scanned, rule, LineKind.Consequence, lead)
      case 'frame':
        return this.#startClue(scanned, rule, LineKind.Frame, NO_LEAD)
      case 'sign':
      case 'success':
        state.record(rule.role, rule.index, this.#stream, line, scanned.key)
        return this.#addOrdinary(line, rule.routine ? LineKind.Progress : LineKind.Plain)
      case 'excuse':
        this.#excuse(rule, line)
        return this.#addOrdinary(line, LineKind.Plain)
      case 'progress':
        if (rule.passesStream || (rule.goesOn && this.#hasErred)) this.#excuse(rule, line)
        if (rule.opens && state.outline.isIdle) state.outline.open(rule.opens, 'tool', line, this.#stream)
        return this.#addOrdinary(line, LineKind.Progress)
      case 'chatter':
        if (rule.exits && this.#hasJustReported) this.#lastReport!.exited = true
        state.advanceLeast()
        return state.annotations.setKind(line, LineKind.Chatter)
      case 'command':
        return this.#addOrdinary(line, LineKind.Command)
      case 'context':
      case 'detail':
      case 'ignore':
      case undefined:
        return this.#addOrdinary(line, LineKind.Plain)
    }
  }

  #excuse(rule: Traits, line: number): void {
    this.#state.record('excuse', rule.index, this.#stream, line)
    this.#hasErred = false
    // A repeat of an excused error is a new one.
    this.#repeatable = []
  }

  #addOrdinary(line: number, kind: LineKind): void {
    this.#state.advance(kind)
    this.#state.annotations.setKind(line, kind)
  }

  #startClue(scanned: ScannedLine, rule: Traits, kind: LineKind, lead: readonly number[]): void {
    const sort = kind === LineKind.Frame ? 'frame' : 'consequence'
    this.#open = new OpenDiagnostic(scanned, rule, kind, lead, this.#state.annotations)
    this.#open.clue = this.#state.record(sort, rule.index, this.#stream, scanned.line, scanned.key)
    this.#open.clue.hasFrames = holdsFrames(lead)
    if (sort === 'consequence') this.#lastReport = this.#open.clue
  }

  #startDiagnostic(scanned: ScannedLine, rule: Traits, lead: readonly number[]): void {
    const { annotations, outline } = this.#state
    const isWarning = rule.role === 'warning'
    const open = new OpenDiagnostic(scanned, rule, isWarning ? LineKind.Warning : LineKind.Error, lead, annotations)
    annotations.addOccurrence(open.key, rule.index)
    this.#open = open
    this.#awaitsBelow = rule.below !== undefined
    outline[isWarning ? 'warnings' : 'errors']++
    if (isWarning) return
    this.#hasErred = true
    // Recorded at once, in case the log ends here; the line below may still show it to be a repeat.
    if (this.#awaitsBelow) this.#recordNewError(open)
    else this.#placeError(open, open.key, open.family)
  }

  /** Adds the message or the place on the second line to the diagnostic's identity. */
  #completeWith(scanned: ScannedLine): void {
    this.#awaitsBelow = false
    const open = this.#open
    if (!open || !this.#state.annotations.reaches(open.line)) return
    const isMessage = open.rule.below === 'message'
    const text = isMessage || scanned.rule?.role === 'detail' ? scanned.content() : ''
    const key = extendKey(open.key, text)
    this.#state.annotations.setKey(open.line, key)
    if (open.rule.role === 'warning') return
    if (!isMessage && /:\d/.test(text) && open.clue) open.clue.sort = 'fatal'
    this.#placeError(open, key, extendKey(open.family, isMessage ? firstTwoWords(text) : text.replace(/[:\d]+$/, '')))
  }

  #placeError(open: OpenDiagnostic, key: number, family: number): void {
    const first = this.#repeatable.find((clue) => clue.family === family && this.#isRepeatOf(clue, open))
    const seenBefore = this.#state.hasSeenError(key)
    if (first || seenBefore) open.paint(LineKind.Repeat)
    if (first) this.#joinFirst(open, first)
    else {
      const clue = open.clue ?? this.#recordNewError(open)
      clue.key = key
      clue.family = family
      if (this.#repeatable.push(clue) > MOST_REPEATABLE) this.#repeatable.shift()
    }
  }

  /** Compilers that run side by side repeat one error. A program that works between two errors has survived the first. */
  #isRepeatOf(clue: Clue, { rule }: OpenDiagnostic): boolean {
    const survived = (rule.role === 'error' || clue.hasFrames) && clue.work < this.#state.workIn(this.#stream)
    const { position, lastPossibleRestart } = this.#state
    return !survived && clue.line >= lastPossibleRestart && position - clue.lastPosition <= REPEAT_GAP
  }

  #recordNewError(open: OpenDiagnostic): Clue {
    const { role, index } = open.rule
    const clue = this.#state.record(
      role === 'fatal' || role === 'test' ? role : 'error',
      index,
      this.#stream,
      open.line,
      open.key,
      open.family,
    )
    clue.startLine = Math.abs(open.lead[0] ?? open.line)
    clue.hasFrames = holdsFrames(open.lead)
    clue.chained = this.#chained && clue.hasFrames
    if (clue.hasFrames) this.#chained = false
    return (open.clue = clue)
  }

  #joinFirst(open: OpenDiagnostic, first: Clue): void {
    if (open.clue) this.#state.evidence.withdraw(open.clue)
    first.count++
    first.lastPosition = this.#state.position
    first.work = this.#state.workIn(this.#stream)
    open.clue = first
    if (first.repeats.length < MOST_REPEATS) first.repeats.push((open.repeat = { line: open.line, endLine: open.line }))
    open.extendTo(open.line, false)
  }
}

const holdsFrames = (lead: readonly number[]): boolean => lead.some((line) => line < 0)

function awaitsSnippet({ rule, lines }: Lead): boolean {
  return rule.snippetAbove && lines.length <= LONGEST_SNIPPET
}

/** Threads that crash together print their backtraces back to back, each from the same first frame. */
function startsAnotherBacktrace(open: OpenDiagnostic, { key, line }: ScannedLine): boolean {
  return open.kind === LineKind.Frame && key !== 0 && key === open.key && line > open.line + 2
}
