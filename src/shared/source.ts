import type { Outcome } from './analysis.ts'

/** One of the logs in an archive or a folder. */
export interface Entry {
  /** Its path inside, with forward slashes. It is a label: nothing is ever written there. */
  name: string
  bytes: number
  /** Both are judged from the end of the log alone, which is enough to choose by. */
  outcome: Outcome
  summary: string
}
