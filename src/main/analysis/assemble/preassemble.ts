/**
 * Assembles stretches of a block ahead of their turn, on whichever thread scanned it.
 *
 * Most of a log is progress, commands, warnings and lines that no rule knows. None of these becomes a clue, and once no
 * diagnostic is open, how they join hardly depends on what came before. The assembler checks that it did not, and then
 * takes a stretch whole. Otherwise it walks the lines itself, so a stretch changes speed and never results.
 */
import type { Rulebook } from '../rules/rulebook.ts'
import type { ScannedBlock } from '../scan/scan.ts'
import type { Annotations } from './annotations.ts'
import { AssemblyState, LONGEST_CHATTER, type Gains } from './assembly-state.ts'
import { Joiner } from './joiner.ts'
import { ECHO_REACH, LineCursor, type RawLine } from './line-cursor.ts'

/** A shorter stretch is walked sooner than it is sent. */
const FEWEST_LINES = 400
/** How far a line is sought after which no diagnostic is open: for a stretch's start, and for its end. */
const SEARCHED_LINES = { start: 500, end: 40 }

/** Indexes in a block. `to` is the first one past the range. */
interface Range {
  from: number
  to: number
}

/** Its streams are numbered as in its block, and its lines from 1. */
export interface PreassembledStretch extends Range, Pick<Annotations, 'kinds' | 'occurrences'> {
  /** What it took for granted. */
  chatterBefore: number
  gains: Gains
  /** Those that occur in it. The streams are in the order of their first lines. */
  rules: number[]
  streams: { id: number; firstIndex: number }[]
}

export function preassemble(block: ScannedBlock, rulebook: Rulebook, rawLine: RawLine): PreassembledStretch[] {
  return rangesWithoutClues(block, rulebook).flatMap((range) => {
    const cursor = new LineCursor(rulebook)
    cursor.enter(block, rawLine)
    const lead = {
      from: range.from,
      to: Math.min(range.from + SEARCHED_LINES.start, range.to - 2 * SEARCHED_LINES.end),
    }
    const start = findStart(new Walk(block, cursor, lead, 0), lead)
    const stretch =
      start && walkToEnd(new Walk(block, cursor, { from: start.index, to: range.to }, start.state.chatter), range)
    return stretch ?? []
  })
}

function rangesWithoutClues(block: ScannedBlock, { traits }: Rulebook): Range[] {
  const { lineCount, rules, phaseMarks, prefixPhases, milestoneMarks } = block
  const stops = [...phaseMarks, ...prefixPhases, ...milestoneMarks].map(({ index }) => index)
  for (let index = 0; index < lineCount; index++) if (traits[rules[index]!]?.bearsOnClues) stops.push(index)
  const ranges: Range[] = []
  let from = 0
  for (const to of Uint32Array.from([...stops, lineCount]).sort()) {
    if (to - from >= FEWEST_LINES) ranges.push({ from, to })
    from = to + 1
  }
  return ranges
}

/** The lines before a stretch are walked only to guess the state that the assembler will be in. */
function findStart(walk: Walk, { from, to }: Range): Walk | undefined {
  walk.goTo(from + ECHO_REACH)
  for (; walk.index < to; walk.goTo(walk.index + 1)) {
    const { chatter } = walk.state
    if (walk.isIdle && (chatter === 0 || chatter === LONGEST_CHATTER)) return walk
  }
  return undefined
}

function walkToEnd(walk: Walk, { to }: Range): PreassembledStretch | undefined {
  walk.goTo(to - SEARCHED_LINES.end)
  while (!walk.isIdle && walk.index < to) walk.goTo(walk.index + 1)
  return walk.isIdle ? walk.stretch() : undefined
}

/** Joins a block's lines from an index on, as if the log began there. */
class Walk {
  readonly state: AssemblyState
  index: number
  readonly #block: ScannedBlock
  readonly #cursor: LineCursor
  readonly #from: number
  readonly #chatterBefore: number
  readonly #joiners: (Joiner | undefined)[] = []
  readonly #streams: PreassembledStretch['streams'] = []
  readonly #hasRule: boolean[] = []

  constructor(block: ScannedBlock, cursor: LineCursor, { from, to }: Range, chatterBefore: number) {
    this.state = new AssemblyState(to - from)
    this.#block = block
    this.#cursor = cursor
    this.index = this.#from = from
    this.state.chatter = this.#chatterBefore = chatterBefore
  }

  get isIdle(): boolean {
    return this.#joiners.every((joiner) => joiner?.isIdle ?? true)
  }

  goTo(end: number): void {
    const { rules, streams } = this.#block
    const { annotations } = this.state
    for (let index = this.index; index < end; index++) {
      const stream = streams[index]!
      const joiner = this.#joiners[stream] ?? this.#addStream(stream, index)
      this.#hasRule[rules[index]!] = true
      joiner.add(this.#cursor.moveTo(index, annotations.append(0)))
    }
    this.index = end
  }

  stretch(): PreassembledStretch {
    const { kinds, occurrences } = this.state.annotations.peek()
    return {
      from: this.#from,
      to: this.index,
      kinds,
      occurrences,
      chatterBefore: this.#chatterBefore,
      gains: this.state.gains(),
      rules: this.#hasRule.flatMap((_, rule) => rule),
      streams: this.#streams,
    }
  }

  #addStream(id: number, firstIndex: number): Joiner {
    this.#streams.push({ id, firstIndex })
    return (this.#joiners[id] = new Joiner(this.state, id))
  }
}
