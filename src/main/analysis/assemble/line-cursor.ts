import type { Rulebook } from '../rules/rulebook.ts'
import type { Traits } from '../rules/traits.ts'
import { BLANK, type ScannedBlock } from '../scan/scan.ts'
import { unwrapperOf } from '../scan/unwrapper.ts'
import type { ScannedLine } from './diagnostic.ts'

/** A line worded like one of this many before it is an echo. */
export const ECHO_REACH = 100
const WORDING_SLOTS = 1024

/** Reads a line of a block again, by its index. It is called only for the few whose text matters beyond what scan kept. */
export type RawLine = (index: number) => string

/** Stands on one scanned line after another. Millions pass through, so there is one such object and not one for each. */
export class LineCursor implements ScannedLine {
  line = 0
  rule: Traits | undefined
  indent = 0
  key = 0
  family = 0
  echoes = false
  readonly #traits: Rulebook['traits']
  readonly #wordings = new Uint32Array(WORDING_SLOTS)
  readonly #wordingPlaces = new Float64Array(WORDING_SLOTS).fill(-Infinity)
  #block!: ScannedBlock
  #rawLine!: RawLine
  #index = 0
  #linesBefore = 0

  constructor({ traits }: Rulebook) {
    this.#traits = traits
  }

  enter(block: ScannedBlock, rawLine: RawLine, linesBefore = 0): void {
    this.#block = block
    this.#rawLine = rawLine
    this.#linesBefore = linesBefore
  }

  /** Whether the line echoes is right only if the cursor has stood on the `ECHO_REACH` lines before it. */
  moveTo(index: number, line: number): this {
    const { rules, indents, keys, families } = this.#block
    this.#index = index
    this.line = line
    this.rule = this.#traits[rules[index]!]
    this.indent = indents[index]!
    this.key = keys[index]!
    this.family = families[index]!
    this.echoes = !this.rule && this.indent !== BLANK && this.#hasHeard(this.family, this.#linesBefore + index)
    return this
  }

  content(): string {
    const { contents, format } = this.#block
    return contents.get(this.#index) ?? unwrapperOf(format).contentOf(this.#rawLine(this.#index))
  }

  #hasHeard(wording: number, place: number): boolean {
    const slot = wording % WORDING_SLOTS
    const echoes = this.#wordings[slot] === wording && place - this.#wordingPlaces[slot]! <= ECHO_REACH
    this.#wordings[slot] = wording
    this.#wordingPlaces[slot] = place
    return echoes
  }
}
