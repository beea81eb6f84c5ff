import type { Allowance } from './budget.ts'
import { linesOf, type Role, type Run } from './excerpts.ts'
import type { Excerpt } from './report.ts'
import { shorten } from './shorten.ts'

/** Hides what is private in a text. */
export type Redact = (text: string) => string

/** What could steer a terminal, or make text read otherwise than it is. Tabs and line feeds stay. */
const CONTROLS = /[^\P{Cc}\t\n]|[\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu

export const withoutControls = (text: string): string => text.replace(CONTROLS, '')

const ROLES: Role[] = ['context', 'body', 'message']
const CHARS_FOR = { context: 'contextChars', body: 'lineChars', message: 'messageChars' } as const

/** The one way from the log's text into a report. Redaction comes before shortening, which could halve a secret. */
export class Quoter {
  readonly #lines: Map<number, string>
  readonly #redact: Redact
  readonly #allowance: Allowance

  constructor(lines: Map<number, string>, redact: Redact, allowance: Allowance) {
    this.#lines = lines
    this.#redact = redact
    this.#allowance = allowance
  }

  /** On one line. */
  text(text: string, maxChars = this.#allowance.textChars): string {
    return shorten(this.#redact(text).replaceAll('\n', ' '), maxChars)
  }

  output(text: string, maxChars: number): string {
    return shorten(this.#redact(text), maxChars)
  }

  /** `column` is where the message starts in its line. */
  excerpt(runs: Run[], column = 0): Excerpt {
    const excerpt: Excerpt = []
    let previous: number | undefined
    for (const [line, role] of this.#rolesOf(runs)) {
      const text = this.#lines.get(line) ?? ''
      if (previous !== undefined && line > previous + 1) excerpt.push({ omittedLines: line - previous - 1 })
      const focus = role === 'message' ? this.#redact(text.slice(0, column)).length : 0
      const shown = shorten(this.#redact(text), this.#allowance[CHARS_FOR[role]], focus)
      excerpt.push(role === 'message' ? { line, text: shown, marked: true } : { line, text: shown })
      previous = line
    }
    return excerpt
  }

  /** In the order of the log. A line in several runs has its highest role. */
  #rolesOf(runs: Run[]): [number, Role][] {
    const roles = new Map<number, Role>()
    for (const run of runs.toSorted((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role))) {
      for (const line of linesOf(run)) if (this.#lines.has(line)) roles.set(line, run.role)
    }
    // Saying that one line was left out takes a line too.
    for (const line of this.#allowance.context > 0 ? [...roles.keys()] : []) {
      if (!roles.has(line + 1) && roles.has(line + 2) && this.#lines.has(line + 1)) roles.set(line + 1, 'context')
    }
    return [...roles].sort(([a], [b]) => a - b)
  }
}
