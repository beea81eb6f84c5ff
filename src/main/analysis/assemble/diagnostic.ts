/** A diagnostic or backtrace that later lines may still join. */
import { CONTINUES_FLAG, LineKind, MESSAGE_FLAG, type LineRange } from '../../../shared/analysis.ts'
import type { AnnotationBuffer } from './annotations.ts'
import type { Clue } from './evidence.ts'
import { TemplateLists } from './template-lists.ts'
import type { Role } from '../rules/rule.ts'
import type { Traits } from '../rules/traits.ts'

/** Without these bounds, a stray header could swallow the rest of the log. */
const LONGEST_BODY = { default: 60, indented: 400, paragraph: 40, section: 1500 }
const MOST_BLANKS = 2

/** One line as scan saw it. */
export interface ScannedLine {
  line: number
  rule: Traits | undefined
  indent: number
  key: number
  family: number
  /** No rule knows it, and a line shortly before it was worded alike. */
  echoes: boolean
  content(): string
}

/** Whether a line with this role says nothing of its own, and so may be part of whatever stands above it. */
export function isProse(role: Role | undefined): boolean {
  return role === undefined || role === 'sign' || role === 'ignore'
}

export class OpenDiagnostic {
  kind: LineKind
  /** Where its end is recorded, if the verdict needs it. */
  clue: Clue | undefined
  /** Its entry among the clue's repeats, if it is one. */
  repeat: LineRange | undefined
  /** Lines below it that belong to it only if more of it follows them. */
  readonly undecided: number[] = []
  /** How far those have advanced the log's position meanwhile. */
  doubtful = 0
  readonly rule: Traits
  readonly line: number
  readonly key: number
  readonly family: number
  /** The context above it. */
  readonly lead: readonly number[]
  readonly #indent: number
  readonly #annotations: AnnotationBuffer
  #lists?: TemplateLists
  #blanks = 0
  #proseLines = 0
  #lastWasFrame = false

  constructor(head: ScannedLine, rule: Traits, kind: LineKind, lead: readonly number[], annotations: AnnotationBuffer) {
    this.rule = rule
    this.line = head.line
    this.key = head.key
    this.family = head.family
    this.kind = kind
    this.lead = lead
    this.#indent = head.indent
    this.#annotations = annotations
    this.#lastWasFrame = kind === LineKind.Frame
    this.paint(kind)
  }

  /** Gives a kind to the message and to its context. Frames, which are negative in `lead`, stay frames. */
  paint(kind: LineKind): void {
    this.kind = kind
    let continues = 0
    for (const line of this.lead) {
      this.#annotations.setKind(Math.abs(line), (line < 0 ? LineKind.Frame : kind) | continues)
      continues = CONTINUES_FLAG
    }
    this.#annotations.setKind(this.line, kind | continues | (kind === LineKind.Frame ? 0 : MESSAGE_FLAG))
  }

  /** Returns whether the diagnostic may go on below the blank line. */
  takeBlank(line: number): boolean {
    const { body } = this.rule
    if (body === 'paragraph' && this.#proseLines > 0) return false
    this.undecided.push(line)
    return ++this.#blanks <= MOST_BLANKS
  }

  /** Returns whether an unclassified line may yet turn out to be inside the diagnostic. */
  takeUndecided(line: number): boolean {
    if (this.#blanks > 0 || this.undecided.length >= this.rule.gap) return false
    this.undecided.push(line)
    return true
  }

  wants({ rule, indent }: ScannedLine): boolean {
    const role = rule?.role
    const deeper = indent > this.#indent
    if (role === 'detail') return this.kind !== LineKind.Frame || deeper
    if (role === 'frame') return this.kind !== LineKind.Warning || deeper
    if (this.undecided.length > this.#blanks || this.#proseLines >= LONGEST_BODY[this.rule.body ?? 'default'])
      return false
    if (!isProse(role) && !(this.rule.encloses && canBeEnclosed(role, this.rule))) return false
    switch (this.rule.body) {
      case 'section':
      case 'paragraph':
        return true
      case 'indented':
        return deeper || this.#awaitsMessage()
      case undefined:
        return this.#awaitsMessage() || (deeper && this.#blanks === 0 && this.kind !== LineKind.Consequence)
    }
  }

  take({ line, rule, indent }: ScannedLine): void {
    const role = rule?.role
    // The source line that a backtrace quotes is part of its frame.
    const isFrame =
      role === 'frame' || (this.#lastWasFrame && isProse(role) && indent > this.#indent && !this.rule.body)
    const kind = isFrame && this.kind !== LineKind.Warning ? LineKind.Frame : this.kind
    if (kind === LineKind.Error && (rule?.instantiates || rule?.overload)) {
      this.#lists ??= new TemplateLists(this.#annotations)
    }
    if (this.#lists) {
      for (const between of this.undecided) this.#lists.add(Math.abs(between))
      this.#lists.add(line, rule)
    }
    if (this.undecided.length > 0) {
      for (const between of this.undecided) this.#annotations.setKind(Math.abs(between), this.kind | CONTINUES_FLAG)
      this.undecided.length = this.doubtful = 0
    }
    this.#annotations.setKind(line, kind | CONTINUES_FLAG)
    this.#blanks = 0
    this.#lastWasFrame = isFrame
    if (role !== 'detail' && role !== 'frame') this.#proseLines++
    this.extendTo(line, isFrame)
  }

  extendTo(line: number, isFrame: boolean): void {
    const { clue, repeat } = this
    if (repeat) repeat.endLine = line
    if (!clue) return
    if (clue.line === this.line) clue.firstEndLine = line
    if (clue.position === clue.lastPosition || clue.line === this.line) clue.endLine = line
    clue.hasFrames ||= isFrame
  }

  #awaitsMessage(): boolean {
    return this.rule.below === 'message' && this.#proseLines === 0
  }
}

/** An indented report ends with its indentation. Any other ends at the next result. */
function canBeEnclosed(role: Role | undefined, { body }: Traits): boolean {
  return body === 'indented' || !(role === 'success' || role === 'consequence' || role === 'excuse' || role === 'test')
}
