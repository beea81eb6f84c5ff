import type { Clue } from '../evidence.ts'
import type { OutlinedPhase } from '../outline.ts'

export type Point = Pick<Clue, 'line' | 'stream'>

/** The phases that a line's job was in, outermost first. Where jobs interleave, the line may lie under another's header. */
export function phasesAround(phases: readonly OutlinedPhase[], { line, stream }: Point): OutlinedPhase[] {
  const around = (at: number): OutlinedPhase[] => phases.filter((phase) => phase.line <= at && at <= phase.endLine)
  const here = around(line)
  if (stream === 0 || here.at(-1)?.stream === stream) return here
  const own = phases.findLast((phase) => phase.stream === stream && phase.line <= line)
  return own ? around(own.line) : here
}
