/** Learns the width at which a log's lines were broken, if they were. */
import type { Rulebook } from '../../rules/rulebook.ts'
import { shapeOf } from '../../rules/keys.ts'
import type { FixedWidth } from '../line-format.ts'
import { columnsOf, WidthRejoiner } from '../width-rejoiner.ts'
import type { Unwrapper } from '../unwrapper.ts'
import { ALARMING } from './recognition.ts'
import { spread } from './samples.ts'

const WIDTHS = { least: 40, most: 250 }
/** Lines that were broken between words end within this many columns of the width, for the most part. */
const RAGGED_COLUMNS = 8
/** So many different lines do not end at the right edge by chance. */
const FEWEST_FULL_LINES = { atUsualWidth: { exact: 1, ragged: 4 }, elsewhere: { exact: 4, ragged: 8 } }
/** In so many lines, one more may seem broken by chance. */
const LINES_PER_CHANCE = 150
const USUAL_WIDTHS = [80, 100, 120, 132]
const MOST_LINES_TRIED = 60
/** Where only one tool's output was broken, the width is that of this many lines on each side. */
const NEIGHBOURS = 12

export function learnHardWrap(
  lines: string[],
  underPrefixes: boolean,
  unwrapper: Unwrapper,
  rulebook: Rulebook,
  onUserRule?: (index: number) => void,
): FixedWidth | undefined {
  const texts = underPrefixes ? lines.map((line) => unwrapper.unwrap(line)) : lines
  const widths = texts.map(columnsOf)
  const widest = (from: number, to: number): number =>
    widths.slice(Math.max(0, from), to).reduce((most, width) => Math.max(most, width), 0)
  const isPlausible = (width: number): boolean => width >= WIDTHS.least && width <= WIDTHS.most

  const width = widest(0, lines.length)
  // Where lines were broken between words, none need reach the width.
  for (const edge of isPlausible(width)
    ? new Set([USUAL_WIDTHS.find((usual) => usual >= width) ?? width, width])
    : []) {
    const crowded = crowdingAt(edge, texts, widths)
    if (crowded) return { width: edge, atSpaces: crowded === 'ragged', underPrefixes }
  }

  // Without that, it takes a diagnostic that no rule recognises until it is whole.
  const alarming = texts.flatMap((text, line) => (text.length >= WIDTHS.least / 2 && ALARMING.test(text) ? line : []))
  for (const line of spread(alarming, MOST_LINES_TRIED)) {
    const width = widest(line - NEIGHBOURS, line + NEIGHBOURS)
    for (const atSpaces of isPlausible(width) ? [true, false] : []) {
      const wrap = { width, atSpaces, underPrefixes }
      const rejoiner = new WidthRejoiner(wrap, unwrapper, rulebook, (at) => lines[at] ?? '', onUserRule)
      if (!rejoiner.continues(line + 1)) continue
      const { above, below, joined } = rejoiner.rulesAround(line + 1)
      if (!above && !below && joined?.weight && !rulebook.lineRule(joined.index).fallback) return wrap
    }
  }
  return undefined
}

/** Left to themselves, lines thin out towards the longest. Broken ones pile up at the width. */
function crowdingAt(width: number, texts: string[], widths: number[]): 'exact' | 'ragged' | undefined {
  const broken = texts.flatMap((text, at) => {
    const next = texts[at + 1] ?? ''
    return mayBeBroken(text, next) ? { text, next, gap: width - (widths[at] ?? 0) } : []
  })
  const count = (lines: typeof broken): number =>
    new Set(lines.map(({ next }) => shapeOf(next))).size - Math.floor(texts.length / LINES_PER_CHANCE)
  const isUsual = USUAL_WIDTHS.includes(width)
  const fewest = isUsual ? FEWEST_FULL_LINES.atUsualWidth : FEWEST_FULL_LINES.elsewhere
  // `fold -s` leaves the space at which it broke a line.
  const spaced = broken.filter(({ text, next, gap }) => text.endsWith(' ') && next.search(/ |$/) >= gap)
  if (count(spaced) >= fewest.exact && spaced.length > broken.filter(({ gap }) => gap === 0).length / 2) return 'ragged'

  const near = count(broken.filter(({ gap }) => gap < RAGGED_COLUMNS))
  const exact = count(broken.filter(({ gap }) => gap === 0))
  if (exact >= fewest.exact && exact > near / 2) return 'exact'
  const further = count(broken.filter(({ gap }) => gap >= RAGGED_COLUMNS && gap < 2 * RAGGED_COLUMNS))
  return near >= fewest.ragged && near > 1.5 * further ? 'ragged' : undefined
}

/** Rules, tables and lists fill the width too, but they end in a mark, or the next line starts afresh. */
function mayBeBroken(text: string, next: string): boolean {
  return /^ ?[^\sA-Z[]/.test(next) && !/[=*#|\]-]$|\.\.$/.test(text.slice(-2)) && !text.startsWith(next.slice(0, 3))
}
