/** Restores a log copied from a web viewer, where the line numbers came along: `1unpacking2building3…`. */
import { findLineNumbers, TIMESTAMP, type LineNumber } from './line-numbers.ts'

const MIN_LINES = 8
const MIN_MEAN_LINE_CHARS = 8
/** The rest may be the page's furniture, or prose around the paste. */
const MIN_SHARE_OF_TEXT = 0.6
const MIN_SHARE_GLUED = 0.4
const LEADING_NUMBER = /^[1-9]\d{0,5}/gm
const REDRAW_OR_STYLE = /(?:\x1b\[[\d;]*[A-Za-z]|\x08)$/
const STARTS_TRIED = 4
/** Every small log is asked whether it is a paste, so the answer comes from its start. */
const PROBE_CHARS = 16_000

/**
 * A viewer's section titles have no number, so each is glued to the line above it, and only a known title can be
 * told from that line's own end. These are the phases of Nix's standard builder.
 */
const SECTION_TITLE =
  /(?:unpack|patch|updateAutotoolsGnuConfigScripts|autoreconf|configure|build|check|install|fixup|installCheck|dist)Phase[ \t]{0,8}$/

export interface RestoredPaste {
  text: string
  numberedLines: number
}

export function restorePaste(text: string): RestoredPaste | undefined {
  for (const { 0: digits, index } of [...text.slice(0, PROBE_CHARS).matchAll(LEADING_NUMBER)].slice(0, STARTS_TRIED)) {
    const first = likeliestFirstNumber(text.slice(0, index + PROBE_CHARS), index, digits)
    const numbers = first ? findLineNumbers(text, first).numbers : []
    if (areAGutter(text, numbers) && coverMostOf(text, numbers)) {
      return { text: withoutNumbers(text, numbers), numberedLines: numbers.length }
    }
  }
  return undefined
}

/** A line's own text may start with digits too, so each prefix of the digits is tried. */
function likeliestFirstNumber(probe: string, start: number, digits: string): LineNumber | undefined {
  return Array.from({ length: digits.length }, (_, last) => digits.slice(0, last + 1))
    .map((prefix) => findLineNumbers(probe, { value: Number(prefix), start, end: start + prefix.length }))
    .filter(({ numbers }) => areAGutter(probe, numbers))
    .sort((a, b) => b.score - a.score)[0]?.numbers[0]
}

function areAGutter(text: string, numbers: LineNumber[]): boolean {
  const chars = (numbers.at(-1)?.start ?? 0) - (numbers[0]?.start ?? 0)
  // The numbers on either side of a blank line touch, which tells nothing.
  const telling = numbers.filter(
    ({ start, end }, at) => start !== numbers[at - 1]?.end && end !== numbers[at + 1]?.start,
  )
  return (
    numbers.length >= MIN_LINES &&
    chars >= numbers.length * MIN_MEAN_LINE_CHARS &&
    telling.filter((number) => isGlued(text, number)).length > telling.length * MIN_SHARE_GLUED
  )
}

/** A program that counts sets its numbers off (`12 info`, `12ms`, `step 12`, `unit12.o`). A copied gutter doesn't. */
function isGlued(text: string, { start, end }: LineNumber): boolean {
  const [before, after] = [text[start - 1] ?? '\n', text.slice(end, end + 8)]
  if (before === '\n') return /^(?:\n\D|[A-Za-z]{4}|\/[a-z])/.test(after)
  if (REDRAW_OR_STYLE.test(text.slice(Math.max(0, start - 12), start))) return false
  return TIMESTAMP.test(after) || (!/[\s\d,;]/.test(before) && !/^[\d.,_%]/.test(after))
}

function coverMostOf(text: string, numbers: LineNumber[]): boolean {
  const lastLineEnd = text.indexOf('\n', (numbers.at(-1)?.end ?? 0) + 1)
  return (lastLineEnd < 0 ? text.length : lastLineEnd) - (numbers[0]?.start ?? 0) >= text.length * MIN_SHARE_OF_TEXT
}

function withoutNumbers(text: string, numbers: LineNumber[]): string {
  const lines = numbers.map(({ end }, index) => {
    const line = text.slice(end, numbers[index + 1]?.start).replace(/^\n/, '')
    return line.endsWith('\n') ? withTitleApart(line.slice(0, -1)) : line
  })
  return `${text.slice(0, numbers[0]?.start)}${lines.join('\n')}\n`
}

function withTitleApart(line: string): string {
  const start = line.search(SECTION_TITLE)
  return start > 0 && /\S/.test(line.charAt(start - 1)) ? `${line.slice(0, start)}\n${line.slice(start)}` : line
}
