import type { Query } from '../../shared/search.ts'
import { editionOf } from '../logs/areas.ts'
import type { Engine } from '../logs/engine.ts'
import type { LogText } from '../logs/log-text.ts'
import { matchFinder } from '../search/find-matches.ts'
import { offsetsOf } from '../search/line-set.ts'
import { compileQuery } from '../search/pattern.ts'
import { EXIT, inputOf } from './inputs.ts'
import { harmless, print } from './terminal.ts'

const BATCH_CHARS = 2 ** 16

export interface SearchOptions {
  ignoreCase?: boolean
  regex?: boolean
  count?: boolean
  context?: number
  entry?: string
}

/** Prints as `grep -n` does: `LINE:TEXT` for a match, `LINE-TEXT` for context, and `--` between groups with context. */
class MatchPrinter {
  readonly #text: LogText
  readonly #context?: number
  #lastPrinted = 0
  #lastMatch = 0
  #batch = ''

  constructor(text: LogText, context?: number) {
    this.#text = text
    this.#context = context
  }

  async printMatches(lines: Iterable<number>): Promise<void> {
    for (const line of lines) {
      if (this.#context !== undefined) await this.#printContextBefore(line, this.#context)
      await this.#printLine(line, ':')
      this.#lastMatch = line
    }
    await this.#flush()
  }

  async finish(): Promise<void> {
    await this.#printContextAfter(this.#text.lineCount)
    await this.#flush()
  }

  async #printContextBefore(match: number, context: number): Promise<void> {
    await this.#printContextAfter(match - 1)
    const first = Math.max(match - context, this.#lastPrinted + 1)
    if (this.#lastPrinted > 0 && first > this.#lastPrinted + 1) this.#batch += '--\n'
    for (let line = first; line < match; line++) await this.#printLine(line, '-')
  }

  async #printContextAfter(limit: number): Promise<void> {
    const last = this.#lastMatch > 0 ? Math.min(this.#lastMatch + (this.#context ?? 0), limit) : 0
    while (this.#lastPrinted < last) await this.#printLine(this.#lastPrinted + 1, '-')
  }

  async #printLine(line: number, separator: string): Promise<void> {
    this.#lastPrinted = line
    this.#batch += line + separator
    if (this.#text.isOversized(line)) {
      for await (const piece of this.#text.shownPieces({ line, endLine: line })) await this.#flush(piece)
    } else {
      this.#batch += `${this.#text.shown(line)}\n`
      if (this.#batch.length > BATCH_CHARS) await this.#flush()
    }
  }

  async #flush(more = ''): Promise<void> {
    const text = this.#batch + more
    this.#batch = ''
    if (text) await print(harmless(text))
  }
}

export async function search(engine: Engine, file: string, pattern: string, options: SearchOptions): Promise<number> {
  const query: Query = { text: pattern, matchCase: !options.ignoreCase, regex: Boolean(options.regex) }
  // An invalid pattern is refused before a large log is read.
  compileQuery(query)
  return engine.withLog((await inputOf(file, options.entry)).request, 'lines', async (log) => {
    const edition = await editionOf(log)
    const { text, closed } = edition
    const printer = new MatchPrinter(text, options.context)
    let count = 0
    for await (const [block, lines] of matchFinder(edition, query)([...text.blocks.keys()], closed)) {
      count += lines.count
      if (!options.count) await printer.printMatches(Array.from(offsetsOf(lines), (at) => text.firstLineOf(block) + at))
    }
    await (options.count ? print(`${count}\n`) : printer.finish())
    return count > 0 ? EXIT.ok : EXIT.negative
  })
}
