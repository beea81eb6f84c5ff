import type { Cause } from '../../shared/analysis.ts'
import { fileName, plural } from '../../shared/format.ts'
import type { LogState } from '../../shared/log.ts'

/** The rules for general signs of failure belong to no tool. */
export const toolName = (tool: string): string | undefined => (tool === 'generic' ? undefined : tool)

/** The job, the phase and the target, less any that another already spells out. */
export function whereabouts({ stream, phase, target }: Pick<Cause, 'stream' | 'phase' | 'target'>): string {
  const file = target && !target.text.startsWith('//') ? fileName(target.text) : target?.text
  // MSBuild's and CTest's jobs have only a number.
  const job = stream?.replace(/^\d+$/, 'job $&')
  const parts = [...new Set([job, phase, file])].flatMap((part) => part || [])
  const isSpeltOut = (part: string) => parts.some((other) => other.endsWith(` ${part}`))
  return parts.filter((part) => !isSpeltOut(part)).join(' › ')
}

/** How many errors make up the cause, unless its summary says so. */
export const extent = ({ count, summary }: Pick<Cause, 'count' | 'summary'>): string | undefined =>
  count > 1 && !summary.startsWith(`${count} `) ? plural(count, 'error') : undefined

export function tally({ lines, warnings, errors }: LogState): string {
  const survived = errors > 0 ? `, ${plural(errors, 'error')} that did not stop it` : ''
  return `${plural(lines, 'line')}, ${plural(warnings, 'warning')}${survived}`
}
