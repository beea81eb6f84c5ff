import type { RedactionKind } from '../../../shared/report.ts'
import type { Detector } from './detector.ts'
import { NETWORK } from './network.ts'
import { PEOPLE } from './people.ts'
import { SECRETS } from './secrets.ts'

/** Where two find the same text, the first one names it. */
const DETECTORS = [...SECRETS, ...PEOPLE, ...NETWORK]
/** Keeps the expression that looks for them all quick. Names in the quoted lines are learned first. */
const MAX_NAMES_PER_DETECTOR = 500

/** Something private, known by its spelling. */
export interface Name {
  kind: RedactionKind
  value: string
}

export interface Find extends Name {
  start: number
}

function* findsOf({ kind, pattern, accepts }: Detector, text: string): Iterable<Find> {
  for (const match of text.matchAll(pattern)) {
    const [start, end] = match.indices?.groups?.['value'] ?? match.indices?.groups?.['bare'] ?? [0, 0]
    const value = text.slice(start, end)
    if (value && (accepts?.(value, match) ?? true)) yield { kind, value, start }
  }
}

/** What a text itself shows to be private. */
export function findsIn(text: string): Find[] {
  return DETECTORS.flatMap((detector) => [...findsOf(detector, text)])
}

/** What a text teaches to hide in other texts. */
export function namesIn(text: string): Name[] {
  return DETECTORS.flatMap((detector) => {
    const { kind, teaches } = detector
    if (!teaches) return []
    const values = new Set<string>()
    for (const { value } of findsOf(detector, text)) if (values.add(value).size === MAX_NAMES_PER_DETECTOR) break
    // A slice would keep the whole text alive.
    return [...values].flatMap(teaches).map((value) => ({ kind, value: Buffer.from(value).toString() }))
  })
}
