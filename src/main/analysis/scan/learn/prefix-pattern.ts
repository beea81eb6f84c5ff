/** Turns the fields that some lines begin with into a prefix that fits lines like them, and as few others as can be. */
import { escapeRegex } from '../../../../shared/escape-regex.ts'
import { isLevel } from '../levels.ts'
import type { LearnedPrefix } from '../line-format.ts'
import { EPOCH } from '../time.ts'
import { areIdentifiers, capturing, shapeOfValue, type Field } from './fields.ts'
import { namingFieldsOf, type NamingFields, type PrefixedLine } from './naming-fields.ts'

const MOST_ALTERNATIVES = 200
/** A line at a level that the sample lacks is the very one that matters. */
const LEVELS = ['TRACE', 'DEBUG', 'INFO', 'WARN', 'WARNING', 'ERROR', 'CRITICAL', 'FATAL']
const MARKER = /^[!*=>-]{1,4} /

export interface FittingLine extends PrefixedLine {
  /** With the prefix. */
  text: string
}

export function linesFitting(fields: Field[], texts: string[]): FittingLine[] {
  const pattern = new RegExp(`^${fields.map(capturing).join('')}`)
  return texts.flatMap((text) => {
    const match = pattern.exec(text)
    return match ? { text, values: match.slice(1), rest: text.slice(match[0].length) } : []
  })
}

/** A prefix that takes any value in each field. */
export function openPrefix(fields: Field[], lines: FittingLine[]): LearnedPrefix {
  return prefixOf(fields, lines, { stream: [], phase: [] })
}

/**
 * A field takes only values like those seen, or `node1: ` would go on to peel `make: `. Where `isOpen` says that there
 * is no such risk, it takes any, since a large log has names that its sample lacks.
 */
export function finishedPrefix(fields: Field[], lines: FittingLine[], isOpen: boolean): LearnedPrefix {
  const narrowed = fields.map((field, at) => {
    const values = lines.map(({ values }) => values[at] ?? '')
    return isOpen || field.isTime ? field : { ...field, value: patternOfValues(values) ?? field.value }
  })
  return prefixOf(narrowed, lines, namingFieldsOf(fields, lines))
}

/** A runner may set a few lines off by a mark before its prefix, such as `==> ` for standard error. Those matter most. */
export function withMarkers(prefix: LearnedPrefix, texts: string[]): LearnedPrefix {
  const pattern = new RegExp(`^(?:${prefix.pattern})`)
  const markers = texts.flatMap((text) => {
    const marker = MARKER.exec(text)?.[0]
    return marker && !pattern.test(text) && pattern.test(text.slice(marker.length)) ? escapeRegex(marker) : []
  })
  return markers.length > 0
    ? { ...prefix, pattern: `(?:${[...new Set(markers)].join('|')})?${prefix.pattern}` }
    : prefix
}

function patternOfValues(values: string[]): string | undefined {
  const distinct = [...new Set(values)]
  const levels = distinct.some(isLevel) ? [...LEVELS, ...LEVELS.map((level) => level.toLowerCase())] : []
  const shapes = new Set([...distinct.map(shapeOfValue), ...levels])
  if (shapes.size > 1 && areIdentifiers(values)) return `[\\w-]{${values[0]?.length}}`
  return shapes.size <= MOST_ALTERNATIVES ? [...shapes].join('|') : undefined
}

function prefixOf(fields: Field[], lines: FittingLine[], { stream, phase }: NamingFields): LearnedPrefix {
  const captured = [...stream, ...phase].sort((a, b) => a - b)
  const groupOf = (field: number): number => captured.indexOf(field) + 1
  // Spaces before a value align it. Spaces before a bare mark are some tool's own, as in a quoted line's margin.
  const isIndented = lines.some(({ text, values }) => text[0] === ' ' && values[0] !== '')
  const parts = fields.map(({ padding, value, separator }, at) => {
    const group = captured.includes(at) ? '(' : '(?:'
    const isLastTab = at === fields.length - 1 && separator === '\\t'
    return `${at > 0 || isIndented ? padding : '(?! )'}${group}${value})${isLastTab ? '(?:\\t|$)' : separator}`
  })
  const margins = lines.filter(({ rest }) => rest.trim() !== '').map(marginOf)
  return {
    pattern: parts.join(''),
    streamGroups: stream.map(groupOf),
    phaseGroups: phase.map(groupOf),
    width: margins.reduce((least, margin) => Math.min(least, margin), margins[0] ?? 0),
    hasLevel: lines.some(({ values }) => values.some((value) => isLevel(value.trim()))),
    hasStamp: fields.some(({ isTime }, at) => isTime || lines.every(({ values }) => EPOCH.test(values[at] ?? ''))),
  }
}

const marginOf = ({ text, rest }: FittingLine): number => text.length - rest.replace(/^ +/, '').length
