/** Makes lines whole again that a tool or a terminal broke at a fixed width. */
import type { Rulebook } from '../rules/rulebook.ts'
import { Classifier } from './classifier.ts'
import type { FixedWidth } from './line-format.ts'
import { Rejoiner } from './rejoiner.ts'
import type { Unwrapper } from './unwrapper.ts'

const TAB_WIDTH = 8

export function columnsOf(text: string): number {
  if (!text.includes('\t')) return text.length
  return text.split('\t').reduce((column, part) => column - (column % TAB_WIDTH) + TAB_WIDTH + part.length, -TAB_WIDTH)
}

const indentOf = (text: string): number => text.length - text.trimStart().length

export class WidthRejoiner extends Rejoiner {
  readonly #wrap: FixedWidth
  readonly #unwrapper: Unwrapper
  readonly #rulebook: Rulebook
  readonly #classifier: Classifier

  constructor(
    wrap: FixedWidth,
    unwrapper: Unwrapper,
    rulebook: Rulebook,
    shown: (line: number) => string,
    onUserRule?: (index: number) => void,
  ) {
    super(shown)
    this.#wrap = wrap
    this.#unwrapper = unwrapper
    this.#rulebook = rulebook
    this.#classifier = new Classifier(rulebook, undefined, onUserRule)
  }

  /** A line may fill the width by chance, so the next one is left alone if joining them would lose what either says. */
  continues(line: number): boolean {
    if (!this.#isFull(this.#piece(line - 1), this.#piece(line))) return false
    if (this.#wrap.underPrefixes && this.#streamOf(line - 1) !== this.#streamOf(line)) return false
    if (this.#holdsSeveral(line - 1) || this.#holdsSeveral(line)) return false
    const { above, below, joined } = this.rulesAround(line)
    if (!below) return !above || joined !== undefined
    if (!joined || joined.weight < below.weight || (above && joined === below && joined !== above)) return false
    const isSure = !this.#wrap.atSpaces || this.#piece(line - 1).endsWith(' ')
    return isSure || (joined !== above && joined !== below)
  }

  /** The rules of a line, of the one above it, and of the two as one. Wording that only hints at trouble counts as none. */
  rulesAround(line: number) {
    const ruleOf = (text: string) => {
      const rule = this.#rulebook.traits[this.#classifier.classifyAlone(this.#unwrapper.peel(text).content)]
      return rule?.role === 'sign' ? undefined : rule
    }
    const above = this.shown(line - 1)
    return { above: ruleOf(above), below: ruleOf(this.shown(line)), joined: ruleOf(this.join(above, line)) }
  }

  #isFull(above: string, below: string): boolean {
    const { width, atSpaces } = this.#wrap
    if (above.length > width || below.trim() === '') return false
    const columns = columnsOf(above)
    // `fold` counts bytes.
    if (!atSpaces) return columns === width || Buffer.byteLength(above) === width
    const indent = indentOf(below)
    const [word = ''] = below.slice(indent).split(' ', 1)
    const isAligned = indent === 0 || indent === indentOf(above)
    return isAligned && (columns > width / 2 || above.endsWith(' ')) && columns + 1 + word.length > width
  }

  protected join(text: string, line: number): string {
    const piece = this.#piece(line)
    // A word that is longer than a line is cut like any text.
    const isBetweenWords =
      this.#wrap.atSpaces &&
      this.#piece(line - 1)
        .trimStart()
        .includes(' ')
    return this.#unwrapper.edit(text, (start) =>
      isBetweenWords ? `${start.trimEnd()} ${piece.trimStart()}` : start + piece,
    )
  }

  #piece(line: number): string {
    const shown = this.shown(line)
    return this.#wrap.underPrefixes ? this.#unwrapper.unwrap(shown) : shown
  }

  /** A record may hold a progress bar and the error that was drawn over it. */
  #holdsSeveral(line: number): boolean {
    return this.#wrap.underPrefixes && this.#unwrapper.linesOf(this.shown(line)).length > 1
  }

  #streamOf(line: number): string {
    return this.#unwrapper.prefixesOf(this.shown(line)).stream
  }
}
