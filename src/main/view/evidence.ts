import type { Cause, Verdict } from '../../shared/analysis.ts'
import type { Role } from '../../shared/view.ts'
import { holds } from './ranges.ts'

// A template error runs past a thousand lines. This much around its message is enough to read it by.
const CONTEXT_ABOVE = 8
const CONTEXT_BELOW = 8

function linesOfCause(cause: Cause): number[] {
  const first = Math.max(cause.startLine, cause.line - CONTEXT_ABOVE)
  const last = Math.min(cause.firstEndLine, cause.line + CONTEXT_BELOW)
  const context = Array.from({ length: last - first + 1 }, (_, index) => first + index)
  const others = [cause.target, cause.userFrame, cause.note, ...cause.consequences]
  return [cause.line, ...context, ...others.flatMap((other) => other?.line ?? [])]
}

/** The lines that the verdict rests on. They survive every fold and filter. */
export function evidenceLines(verdict: Verdict | undefined): number[] {
  return verdict?.causes.flatMap(linesOfCause) ?? []
}

export function roleOf(verdict: Verdict | undefined, line: number): Role | undefined {
  const causes = verdict?.causes ?? []
  if (causes.some((cause) => cause.line === line)) return 'cause'
  if (causes.some((cause) => cause.consequences.some((consequence) => consequence.line === line))) return 'consequence'
  if (causes.some((cause) => holds({ line: cause.startLine, endLine: cause.endLine }, line))) return 'context'
  return undefined
}
