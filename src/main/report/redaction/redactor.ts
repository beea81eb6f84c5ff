import { escapeRegex } from '../../../shared/escape-regex.ts'
import { PLACEHOLDER, type Redaction, type RedactionKind } from '../../../shared/report.ts'
import { findsIn, type Find, type Name } from './finds.ts'

const EDGE = String.raw`[\p{L}\p{N}]`
/** A name stands alone: not in `malice`, nor as code in `std::ada(`. It may follow `-I`, `%2F` or a written `\n`. */
const AS_A_NAME = (names: string) =>
  String.raw`(?<!::)(?:(?<!${EDGE})|(?<=%2F|\\[nt]| -[a-z]))(?:${names})(?!${EDGE}|::|\()`
const AS_A_NUMBER = (names: string) => String.raw`(?<![\w.-])(?:${names})(?!\.?\d)`
const ANYWHERE = (names: string) => names

const CLIPPED_WORD = /(?<![\w+-])[\w+-]{5,}(?=…)/g

/** Replaces what is private with placeholders. One thing gets the same placeholder throughout a report. */
export class Redactor {
  readonly #secrets: string[]
  readonly #searches: { kind: RedactionKind; pattern: RegExp }[] = []
  readonly #redactions = new Map<string, Omit<Redaction, 'count'>>()
  readonly #counts = new Map<RedactionKind, number>()

  /** `names` were learned from the log, and `words` are the user's own. */
  constructor(names: Name[], words: string[]) {
    const valuesOf = (kind: RedactionKind) => names.filter((name) => name.kind === kind).map(({ value }) => value)
    this.#secrets = valuesOf('secret')
    this.#searchFor('secret', this.#secrets, ANYWHERE, 'gu')
    this.#searchFor('user', valuesOf('user'), AS_A_NAME, 'giu')
    this.#searchFor('host', valuesOf('host'), AS_A_NAME, 'giu')
    this.#searchFor('ip', valuesOf('ip'), AS_A_NUMBER, 'gu')
    this.#searchFor('word', words.map((word) => word.trim()).filter(Boolean), ANYWHERE, 'giu')
  }

  redact(text: string): string {
    const finds = [...findsIn(text), ...this.#knownIn(text), ...this.#clippedIn(text)]
    finds.sort((a, b) => a.start - b.start || b.value.length - a.value.length)
    let [redacted, position] = ['', 0]
    for (const find of finds) {
      const end = find.start + find.value.length
      if (end <= position) continue
      // What is left of a find that overlaps the one before is hidden too.
      redacted += text.slice(position, Math.max(position, find.start)) + this.#placeholderOf(find)
      position = end
    }
    return redacted + text.slice(position)
  }

  /** What a finished report hides. A redaction in a part that was left out is not among them. */
  redactionsIn(report: string): Redaction[] {
    const uses = Map.groupBy(report.match(PLACEHOLDER) ?? [], (placeholder) => placeholder)
    return [...this.#redactions.values()]
      .map((redaction) => ({ ...redaction, count: uses.get(redaction.placeholder)?.length ?? 0 }))
      .filter(({ count }) => count > 0)
  }

  #searchFor(kind: RedactionKind, values: string[], standing: (names: string) => string, flags: string): void {
    const longestFirst = [...new Set(values)].sort((a, b) => b.length - a.length)
    if (values.length > 0)
      this.#searches.push({ kind, pattern: new RegExp(standing(longestFirst.map(escapeRegex).join('|')), flags) })
  }

  #knownIn(text: string): Find[] {
    return this.#searches.flatMap(({ kind, pattern }) =>
      [...text.matchAll(pattern)].map(({ 0: value, index: start }) => ({ kind, value, start })),
    )
  }

  /** Analysis clips long summaries, and a part of a secret is one too. */
  #clippedIn(text: string): Find[] {
    return [...text.matchAll(CLIPPED_WORD)].flatMap(({ 0: value, index: start }) => {
      return this.#secrets.some((secret) => secret.includes(value)) ? [{ kind: 'secret' as const, value, start }] : []
    })
  }

  #placeholderOf({ kind, value }: Name): string {
    const key = kind === 'secret' ? value : value.toLowerCase()
    const known = this.#redactions.get(key)
    if (known) return known.placeholder
    const number = (this.#counts.get(kind) ?? 0) + 1
    const placeholder = `[${kind}-${number}]`
    this.#counts.set(kind, number)
    this.#redactions.set(key, { kind, original: value, placeholder })
    return placeholder
  }
}
