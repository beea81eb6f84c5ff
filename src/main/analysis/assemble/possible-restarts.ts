/** Notices where a log begins again as it began. The verdict decides which of those places start a new run. */
import type { ScannedBlock } from '../scan/scan.ts'
import type { AssemblyState } from './assembly-state.ts'
import type { ScannedLine } from './diagnostic.ts'

/** One of the first lines may hold a host's name or a weekday, so several are watched for. */
const OPENING_LINES = 3
const MOST_RESTARTS = 300
/** A line that a rule matched must be read again to compare its text, which is slow. */
const MOST_LINES_READ = 20_000

/** A line that repeats one of the log's first, with how far the log had got by then. */
export interface PossibleRestart {
  /** Where the opening would begin. */
  line: number
  position: number
  /** By stream. */
  work: number[]
}

export class PossibleRestarts {
  readonly found: PossibleRestart[] = []
  readonly #state: AssemblyState
  readonly #opening: (Pick<ScannedLine, 'line' | 'rule' | 'family'> & { text: string })[] = []
  #linesRead = 0

  constructor(state: AssemblyState) {
    this.#state = state
  }

  add(scanned: ScannedLine): void {
    const { line, rule, family } = scanned
    // An error that comes again is a repeat or a quote, so the opening ends at the first.
    if (this.#isInOpening) {
      if (!rule?.weight) this.#opening.push({ line, rule, family, text: scanned.content() })
      return
    }
    for (const first of this.#opening) {
      if (first.rule !== rule || first.family !== family || this.#hasSeenEnough) continue
      if (!rule || (this.#mayRead && this.#read(scanned) === first.text)) return this.#note(line - first.line + 1)
    }
  }

  /** Whether `add` would do nothing for a range of a block's lines, none of which is a clue. */
  ignores({ rules, families }: ScannedBlock, from: number, to: number): boolean {
    const mayComeAgain = ({ rule, family }: Pick<ScannedLine, 'rule' | 'family'>): boolean =>
      rule
        ? this.#mayRead && rules.subarray(from, to).includes(rule.index)
        : families.subarray(from, to).includes(family)
    return !this.#isInOpening && (this.#hasSeenEnough || !this.#opening.some(mayComeAgain))
  }

  get #isInOpening(): boolean {
    return this.#opening.length < OPENING_LINES && this.#state.lastEnding === 0
  }

  /** A line that has come this often is routine. From here on, it counts only if a run may have ended since the last one. */
  get #hasSeenEnough(): boolean {
    return this.found.length >= MOST_RESTARTS && this.#state.lastEnding < (this.found.at(-1)?.line ?? 0)
  }

  get #mayRead(): boolean {
    return this.#state.lastEnding > 0 && this.#linesRead < MOST_LINES_READ
  }

  #read(scanned: ScannedLine): string {
    this.#linesRead++
    return scanned.content()
  }

  #note(line: number): void {
    if (line <= (this.found.at(-1)?.line ?? 1)) return
    if (this.found.length >= MOST_RESTARTS) this.found.shift()
    this.#state.lastPossibleRestart = line
    this.found.push({ line, position: this.#state.position, work: [...this.#state.work] })
  }
}
