/**
 * Finds 1, 2, 3… in text that has lost its line ends. The text holds digits of its own (`libx.so.12.446shrinking`), so
 * each place is scored by how much it looks like the start of a line, and a beam search takes the best whole parse.
 */

export interface LineNumber {
  value: number
  start: number
  end: number
}

/** A way to read the text up to a number. */
interface Parse extends LineNumber {
  score: number
  previous?: Parse
}

const BEAM_WIDTH = 12
/** A parse this far behind the best one is given up. */
const MAX_DEFICIT = 24
/** A parse that has skipped ahead to good places has used up text in which the others may yet score. */
const CHARS_PER_POINT = 25
const MAX_LINE_CHARS = 32_000
/** How far to look on, once a likely place was found. */
const LOOK_ON_CHARS = 1_000
const LIKELY_SCORE = 3
/** Lines without a number, such as section titles, that may stand between two with one. */
const MAX_LINE_ENDS_BETWEEN = 3
/** Lines tend to start as the one above does: with a timestamp, a tool's name, `-- `. */
const SAME_START = { chars: 4, score: 6 }

export const TIMESTAMP = /^(?:20\d\d-\d\d-|\d\d:\d\d:\d\d)/

/** Scores for what stands before a place and after it. A place starts at `PLAIN_SCORE`, and the first match counts. */
const PLAIN_SCORE = 5
const BEFORE: [RegExp, number][] = [
  [/\n$/, 8],
  [/[ \t([=/_:-]$/, -4],
  [/\d\.$/, -5],
  [/\d[a-z]{1,3}$/, -2], // inside a hash
  [/\d$/, -1],
]
const AFTER: [RegExp, number][] = [
  [TIMESTAMP, 4],
  [/^(?:[.,:]\d|[),\]%_'"]|[.-][a-z]|[.:,] )/, -6],
  [/^\d/, -4],
  [/^[a-z]{1,3}\d/, -4], // inside a hash
  [/^ \S/, -1],
  [/^[A-Z][a-z]/, 1],
]

export function findLineNumbers(text: string, first: LineNumber): { numbers: LineNumber[]; score: number } {
  let best: Parse = { ...first, score: 0 }
  let beam = [best]
  while (beam.some(({ score }) => score > best.score - MAX_DEFICIT)) {
    beam = advance(text, beam)
    for (const parse of beam) if (parse.score > best.score) best = parse
  }
  const numbers: LineNumber[] = []
  for (let parse: Parse | undefined = best; parse; parse = parse.previous) numbers.push(parse)
  return { numbers: numbers.reverse(), score: best.score }
}

/** From the parses that end at one number, in the order of the text, to the best that end at the next. */
function advance(text: string, beam: Parse[]): Parse[] {
  const [earliest, latest] = [beam[0], beam.at(-1)]
  if (!earliest || !latest) return []
  const value = earliest.value + 1
  const digits = String(value)
  const ahead = text.slice(earliest.end, latest.end + MAX_LINE_CHARS)
  const parses: Parse[] = []
  let limit = Infinity
  for (let at = ahead.indexOf(digits); at >= 0 && at < limit; at = ahead.indexOf(digits, at + 1)) {
    const place = { value, start: earliest.end + at, end: earliest.end + at + digits.length }
    const score = scoreOf(text, place)
    const parse = bestParseTo(text, place, score, beam)
    if (parse) parses.push(parse)
    const isEnough = score >= LIKELY_SCORE || parses.length > 10 * BEAM_WIDTH
    if (isEnough && place.start >= latest.end) limit = Math.min(limit, at + LOOK_ON_CHARS)
  }
  return strongest(parses)
}

function scoreOf(text: string, { start, end }: LineNumber): number {
  const [before, after] = [text.slice(Math.max(0, start - 4), start), text.slice(end, end + 8)]
  const scoreIn = (rules: [RegExp, number][], side: string) => rules.find(([rule]) => rule.test(side))?.[1] ?? 0
  return PLAIN_SCORE + scoreIn(BEFORE, before) + scoreIn(AFTER, after)
}

function bestParseTo(text: string, place: LineNumber, placeScore: number, beam: Parse[]): Parse | undefined {
  const lineStart = text.slice(place.end, place.end + SAME_START.chars)
  let best: Parse | undefined
  for (const previous of beam) {
    if (previous.end > place.start) break
    const score = previous.score + placeScore + (text.startsWith(lineStart, previous.end) ? SAME_START.score : 0)
    if (score > (best?.score ?? -Infinity) && canBeOneLine(text.slice(previous.end, place.start))) {
      best = { ...place, score, previous }
    }
  }
  return best
}

/** After a line end that survived the paste, the next number stands first on its line. */
function canBeOneLine(between: string): boolean {
  if (!between.endsWith('\n')) return !between.includes('\n')
  return between.split('\n', MAX_LINE_ENDS_BETWEEN + 2).length <= MAX_LINE_ENDS_BETWEEN + 1
}

/** A parse that is later than another and no better can do nothing that the other cannot. */
function strongest(parses: Parse[]): Parse[] {
  let bestSoFar = -Infinity
  const undominated = parses.filter(({ score }) => {
    bestSoFar = Math.max(bestSoFar, score)
    return score > bestSoFar - SAME_START.score
  })
  const promise = ({ score, start }: Parse) => score - start / CHARS_PER_POINT
  const ranked = undominated.sort((a, b) => promise(b) - promise(a)).slice(0, BEAM_WIDTH)
  const floor = Math.max(...ranked.map(promise)) - MAX_DEFICIT
  return ranked.filter((parse) => promise(parse) > floor).sort((a, b) => a.start - b.start)
}
