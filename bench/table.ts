/** The results, as a Markdown table that also reads well in a terminal. */

import { formatCount } from '../src/shared/format.ts'

export interface Result {
  name: string
  figure: string
  beside?: string
  ratio?: string
  target: string
  held: boolean
}

type Unit = (amount: number) => string

export const time: Unit = (ms) => (ms < 1000 ? `${ms.toFixed(ms < 100 ? 1 : 0)} ms` : `${(ms / 1000).toFixed(2)} s`)
export const megabytes: Unit = (bytes) => `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB`

interface Comparison {
  ours: number
  peer: [name: string, amount: number]
  /** The highest ratio that holds. */
  limit: number
  unit?: Unit
}

export function compared(name: string, { ours, peer: [peer, theirs], limit, unit = time }: Comparison): Result {
  const ratio = ours / theirs
  return {
    name,
    figure: unit(ours),
    beside: `${peer} ${unit(theirs)}`,
    ratio: `${ratio.toFixed(ratio < 0.2 ? 3 : 2)} ×`,
    target: `≤ ${limit} ×`,
    held: ratio <= limit,
  }
}

export function atMost(name: string, amount: number, limit: number, unit: Unit = formatCount): Result {
  return { name, figure: unit(amount), target: `≤ ${unit(limit)}`, held: amount <= limit }
}

/** For a check that has passed. A wrong answer throws instead. */
export function reached(name: string, line: number): Result {
  return { name, figure: formatCount(line), target: 'right line', held: true }
}

const WIDTHS = [58, 11, 22, 8, 10, 6]

const rowOf = (cells: string[]): string => `| ${cells.map((cell, at) => cell.padEnd(WIDTHS[at] ?? 0)).join(' | ')} |`

export const HEADING = [
  rowOf(['Measure', 'Faultline', 'Beside', 'Ratio', 'Target', 'Result']),
  rowOf(WIDTHS.map((width) => '-'.repeat(width))),
].join('\n')

export function formatResult({ name, figure, beside = '', ratio = '', target, held }: Result): string {
  return rowOf([name, figure, beside, ratio, target, held ? 'held' : 'MISSED'])
}
