import { formatCount } from '../../shared/format.ts'

export const CUT_MARK = /\[… [\d,]+ characters …\]/
/** A cut shorter than its own mark would save nothing. */
const MARK_CHARS = 30

/** Cuts the middle out of a long text and says how much. What starts at `focus` is kept too. */
export function shorten(text: string, maxChars: number, focus = 0): string {
  if (text.length <= maxChars + MARK_CHARS) return text
  const quarter = Math.floor(maxChars / 4)
  if (focus <= quarter) return keep(text, [0, maxChars - quarter], [text.length - quarter, text.length])
  if (focus >= text.length - 3 * quarter) return keep(text, [0, quarter], [text.length - 3 * quarter, text.length])
  return keep(text, [0, quarter], [focus, focus + 2 * quarter], [text.length - quarter, text.length])
}

function keep(text: string, ...spans: [start: number, end: number][]): string {
  let [kept, position] = ['', 0]
  for (const [start, end] of spans) {
    const cut = start - position
    kept += cut > MARK_CHARS ? ` [… ${formatCount(cut)} characters …] ` : text.slice(position, start)
    kept += text.slice(start, end)
    position = end
  }
  // A cut may have fallen inside a surrogate pair.
  return kept.toWellFormed()
}
