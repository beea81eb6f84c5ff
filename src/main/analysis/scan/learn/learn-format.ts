/** Learns how a log's lines are wrapped. A guess is kept only if the log bears it out, so a plain log stays plain. */
import type { Rulebook } from '../../rules/rulebook.ts'
import { PLAIN_FORMAT, type HardWrap, type LineFormat, type RecordFields } from '../line-format.ts'
import { hasPartialRecords } from '../partial-records.ts'
import { recordOf } from '../records.ts'
import { rejoinerOf } from '../rejoined-block.ts'
import { Unwrapper, unwrapperOf } from '../unwrapper.ts'
import { learnHardWrap } from './hard-wrap.ts'
import { learnPrefixes } from './prefixes.ts'
import { Recognition } from './recognition.ts'
import { learnRecordFields } from './record-fields.ts'
import { linesOfSample, sampleOf, type ReadBytes } from './samples.ts'

/** A notebook's first key, with the unit of its indentation. */
const NOTEBOOK = /^\{\s*?\n([ \t]+)"(?:cells": \[|nbformat": \d|metadata": \{)/
/** The notebook, its cells, a cell, its outputs, an output, and that one's text. */
const OUTPUT_DEPTH = 6
/** A logger that has more of its lines at these levels than this is not reporting that many problems. */
const MOST_AT_HIGH_LEVELS = { share: 0.25, lines: 10 }

export function learnFormat(
  size: number,
  read: ReadBytes,
  rulebook: Rulebook,
  onUserRule?: (index: number) => void,
): LineFormat {
  const sample = sampleOf(size, read)
  const notebookIndent = notebookIndentOf(sample)
  if (notebookIndent) return { prefixes: [], notebookIndent }

  rulebook.gate.tuneTo(sample)
  const lines = linesOfSample(sample.toString())
  const outerWrap = hasPartialRecords(lines)
    ? 'partial-records'
    : learnHardWrap(lines, false, unwrapperOf(), rulebook, onUserRule)
  const whole = outerWrap ? rejoined(lines, outerWrap, rulebook, onUserRule) : lines
  const recognition = new Recognition(rulebook, onUserRule)
  const prefixes = learnPrefixes(whole, recognition)
  const outer = new Unwrapper({ prefixes })
  const contents = whole.map((line) => line.slice(outer.prefixesOf(line).contentStart))
  const recordFields = learnRecordFields(contents)
  const messagePrefixes = learnPrefixes(messagesIn(contents, recordFields), recognition)
  const format = {
    prefixes,
    ...(recordFields && { recordFields }),
    ...(messagePrefixes.length > 0 && { messagePrefixes }),
  }
  const unwrapper = new Unwrapper(format)
  const hardWrap = outerWrap ?? learnHardWrap(lines, true, unwrapper, rulebook, onUserRule)
  return { ...format, ...(hardWrap && { hardWrap }), ...(relaysOutput(whole, unwrapper) && { ignoresLevels: true }) }
}

/** For a log that is in memory. */
export function learnFormatOf(bytes: Uint8Array, rulebook: Rulebook, onUserRule?: (index: number) => void): LineFormat {
  return bytes.length > 0
    ? learnFormat(bytes.length, (start, end) => bytes.subarray(start, end), rulebook, onUserRule)
    : PLAIN_FORMAT
}

function notebookIndentOf(sample: Buffer): number | undefined {
  const unit = NOTEBOOK.exec(sample.toString('latin1', 0, 100))?.[1]
  return unit && sample.includes('"nbformat"') ? unwrapperOf().prefixesOf(unit).indent * OUTPUT_DEPTH : undefined
}

function rejoined(lines: string[], wrap: HardWrap, rulebook: Rulebook, onUserRule?: (index: number) => void): string[] {
  const rejoiner = rejoinerOf(wrap, unwrapperOf(), rulebook, (line) => lines[line] ?? '', onUserRule)
  return lines.flatMap((line, at) => (rejoiner.continues(at) ? [] : (rejoiner.whole(at) ?? line)))
}

/** The first line of each record's message, which is the one that a prefix would stand before. */
function messagesIn(contents: string[], fields: RecordFields | undefined): string[] {
  return contents.flatMap((content) => {
    const record = recordOf(content, fields)
    return record ? linesOfSample(record.text).slice(0, 1) : []
  })
}

/** A runner may log all that its program writes to standard error as errors, even the middle of a backtrace. */
function relaysOutput(lines: string[], unwrapper: Unwrapper): boolean {
  const high = lines.map((line) => unwrapper.peel(line)).filter(({ level }) => level)
  const { share, lines: fewest } = MOST_AT_HIGH_LEVELS
  return high.some(({ indent }) => indent > 0) || high.length > Math.max(fewest, share * lines.length)
}
