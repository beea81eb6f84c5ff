/** Takes off what stands between a line and the text that its tool printed, so that each toolchain is written once. */
import { namesErrorLevel, type Level } from './levels.ts'
import { PLAIN_FORMAT, type LineFormat } from './line-format.ts'
import { notebookRecordOf, recordOf, startsRecord, withMessage } from './records.ts'
import { shownText, statesAsReturns } from './terminal.ts'
import { knownPrefixAt } from './wrappers.ts'

const MOST_PREFIXES = 8
const TAB_WIDTH = 8
/** Of a record's message, this many lines are read at each end. */
const MESSAGE_LINES_AT_EACH_END = 500

export interface Prefixes {
  length: number
  /** Past them and past the indentation. */
  contentStart: number
  indent: number
  /** The names of the streams that the line lies in, outermost first; empty for none. */
  stream: string
  level: Level | undefined
  /** The name that a learned prefix gives the line's phase; empty for none. */
  phase: string
  /** A text that says when the line was printed, where a learned prefix or a record has one. */
  stamp: string
}

export interface Unwrapped extends Pick<Prefixes, 'indent' | 'stream' | 'level' | 'phase' | 'stamp'> {
  /** Without indentation. */
  content: string
}

const NOTHING: Unwrapped = { content: '', indent: 0, stream: '', level: undefined, phase: '', stamp: '' }

const nested = (outer: string, inner: string): string => (outer && inner ? `${outer} ${inner}` : outer || inner)

const nameIn = (match: RegExpExecArray, groups: number[], separator: string): string =>
  groups.map((group) => match[group]?.trim()).join(separator)

export class Unwrapper {
  readonly format: LineFormat
  /** Nothing was learned that changes how a line is read. */
  readonly isPlain: boolean
  readonly #patterns: RegExp[]
  /** For the lines of a record's message. */
  readonly #inner: Unwrapper

  constructor(format: LineFormat) {
    this.format = format
    this.isPlain = format.prefixes.length === 0 && format.notebookIndent === undefined
    this.#patterns = format.prefixes.map(({ pattern }) => new RegExp(pattern, 'y'))
    const { messagePrefixes, ignoresLevels, recordFields } = format
    this.#inner = messagePrefixes ? new Unwrapper({ prefixes: messagePrefixes, ignoresLevels, recordFields }) : this
  }

  /** The line may as well be undecoded bytes. A learned prefix goes before a known one, and comes off once at most. */
  prefixesOf(line: string): Prefixes {
    let rest = line
    let stream = ''
    let phase = ''
    let stamp = ''
    let level: Level | undefined
    for (let count = 0, length = 0, used = 0; ; count++) {
      const match = this.isPlain ? undefined : this.#learnedAt(rest, length, used)
      if (match) {
        stream = nested(stream, match.stream)
        phase = nested(phase, match.phase)
        stamp ||= match.stamp
        level ??= match.level
        used |= 1 << match.index
        // Some known prefixes look behind them for the start of the line.
        rest = rest.slice(match.end)
        length = 0
        continue
      }
      let at = length
      let indent = 0
      for (; at < rest.length; at++) {
        const code = rest.charCodeAt(at)
        if (code !== 32 && code !== 9) break
        indent += code === 9 ? TAB_WIDTH : 1
      }
      const known = count < MOST_PREFIXES ? knownPrefixAt(rest, at) : undefined
      const cut = line.length - rest.length
      if (!known) return { length: cut + length, contentStart: cut + at, indent, stream, level, phase, stamp }
      stream = nested(stream, known.stream)
      length = known.end
    }
  }

  /** Whether a line's content may have to be decoded. */
  mayBeRecord(line: string, contentStart: number): boolean {
    return this.format.notebookIndent !== undefined || startsRecord(line, contentStart)
  }

  /** The lines of a record's message, which may be none. Nothing if the line is no record. */
  messageOf(line: string): Unwrapped[] | undefined {
    return this.#messageOf(this.#withoutPrefixes(line))
  }

  /** The line's content, or all the lines of its message if it is a record. */
  linesOf(line: string): Unwrapped[] {
    const outer = this.#withoutPrefixes(line)
    return this.#messageOf(outer) ?? [outer]
  }

  /** Of a record, the first line that says something. */
  peel(line: string): Unwrapped {
    const lines = this.linesOf(line)
    return lines.find(({ content }) => content !== '') ?? lines[0] ?? NOTHING
  }

  /** Of a line as it is stored. */
  contentOf(rawLine: string): string {
    return this.peel(shownText(rawLine)).content.trimEnd()
  }

  /** A line as its tool printed it, indentation included. */
  unwrap(line: string): string {
    const { content, indent } = this.peel(line)
    return ' '.repeat(indent) + content
  }

  /** The line with a change to its end, or to its message if it is a record. */
  edit(line: string, change: (text: string) => string): string {
    const { contentStart } = this.prefixesOf(line)
    const content = line.slice(contentStart)
    const message = recordOf(content, this.format.recordFields)?.text.replace(/\r?\n$/, '')
    return message === undefined ? change(line) : line.slice(0, contentStart) + withMessage(content, change(message))
  }

  #withoutPrefixes(line: string): Unwrapped {
    const { contentStart, indent, stream, level, phase, stamp } = this.prefixesOf(line)
    return { content: line.slice(contentStart), indent, stream, level, phase, stamp }
  }

  #messageOf({ content, indent, stream }: Unwrapped): Unwrapped[] | undefined {
    const { notebookIndent, ignoresLevels, recordFields } = this.format
    const record =
      notebookIndent === undefined ? recordOf(content, recordFields) : notebookRecordOf(content, indent, notebookIndent)
    if (!record) return undefined
    const lines = statesAsReturns(record.text)
      .trimEnd()
      .split(/\r*\n|\r/)
    lines.splice(MESSAGE_LINES_AT_EACH_END, lines.length - 2 * MESSAGE_LINES_AT_EACH_END)
    const unwrapper = this.#inner
    const outerStream = nested(stream, record.stream ?? '')
    return lines.flatMap((line) => {
      const inner = unwrapper.#withoutPrefixes(line)
      inner.stream = nested(outerStream, inner.stream)
      inner.stamp ||= record.stamp ?? ''
      if (!ignoresLevels) inner.level ??= record.level
      // A container's runtime makes a record of each line, even of one that is a record already.
      return (notebookIndent === undefined && this.#messageOf(inner)) || inner
    })
  }

  #learnedAt(line: string, start: number, used: number) {
    for (const [index, pattern] of this.#patterns.entries()) {
      pattern.lastIndex = start
      const match = used & (1 << index) ? null : pattern.exec(line)
      const prefix = this.format.prefixes[index]
      if (!match || !prefix) continue
      let end = pattern.lastIndex
      while (end < start + prefix.width && line[end] === ' ') end++
      const isError = prefix.hasLevel && !this.format.ignoresLevels && namesErrorLevel(match[0])
      return {
        index,
        end,
        stream: nameIn(match, prefix.streamGroups, ' '),
        phase: nameIn(match, prefix.phaseGroups, ' / '),
        stamp: prefix.hasStamp ? match[0] : '',
        level: isError ? ('error' as const) : undefined,
      }
    }
    return undefined
  }
}

const unwrappers = new WeakMap<LineFormat, Unwrapper>()

export function unwrapperOf(format: LineFormat = PLAIN_FORMAT): Unwrapper {
  let unwrapper = unwrappers.get(format)
  if (!unwrapper) unwrappers.set(format, (unwrapper = new Unwrapper(format)))
  return unwrapper
}
