/** What a terminal would have shown of a line. Scan, index, search and view all read text through here. */

// No sequence reaches past a line end, so cleaning a block keeps its lines.
const STYLE = /\x1b\[[0-9;:]*m/
const CONTROL_SEQUENCE = /\x1b\[[0-?]*[ -/]*[@-~]/
const CONTROL_STRING = /\x1b[\]_P^X][^\x07\x1b\r\n]*(?:\x07|\x1b\\)/ // OSC 8 links, Buildkite's timestamps
const SHORT_ESCAPE = /\x1b[ -/]*[0-~]/ // ESC ( B
const CONTROL_CHARACTER = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]/

const ESCAPES = new RegExp(
  [CONTROL_SEQUENCE, CONTROL_STRING, SHORT_ESCAPE, CONTROL_CHARACTER].map(({ source }) => source).join('|'),
  'g',
)
const ESCAPES_WITH_STYLE_APART = new RegExp(`(${STYLE.source})|${ESCAPES.source}`, 'g')

/** A carriage return, a move to the first column, or a run of backspaces over a counter. */
const REDRAW = /\r|\x1b\[(?:[01]?G|\d{3,}D)|\x08+/
const EVERY_REDRAW = new RegExp(REDRAW, 'g')
const HOLDS_DIAGNOSTIC =
  /\b(?:error|warning|fatal|FAILED)\b|(?:Error|Exception):|ERROR|WARNING|Killed|Segmentation fault/
const NOT_PLAIN = /[\x00-\x08\x0b-\x1f\x7f]/

/** Whether the text shows just as it is stored. */
export function isPlain(text: string): boolean {
  return !NOT_PLAIN.test(text)
}

/** Drops escape sequences and control characters. Tabs, carriage returns and line feeds stay. */
export function stripEscapes(text: string): string {
  return text.replace(ESCAPES, '')
}

/** Everything that was drawn, without escapes, and with a carriage return wherever a line starts over. */
export function statesAsReturns(text: string): string {
  return stripEscapes(text.replaceAll('\r\n', '\n').replace(EVERY_REDRAW, '\r'))
}

/** The last state that isn't blank, after any that hold a diagnostic: errors get glued to progress bars. */
function visibleStates(line: string): string {
  if (!REDRAW.test(line)) return line
  const states = line.split(REDRAW)
  const last = states.findLastIndex((state) => stripEscapes(state).trim() !== '')
  if (last < 0) return line.replaceAll('\r', '')
  const diagnostics = states.slice(0, last).filter((state) => HOLDS_DIAGNOSTIC.test(stripEscapes(state)))
  return [...new Set([...diagnostics, states[last]])].join(' ')
}

/** A line as the user sees it: no escapes, no carriage return. */
export function shownText(line: string): string {
  return isPlain(line) ? line : stripEscapes(visibleStates(line))
}

/** The same text as `shownText`, with its colour escapes left in. */
export function styledText(line: string): string {
  return isPlain(line) ? line : visibleStates(line).replace(ESCAPES_WITH_STYLE_APART, '$1')
}

/** `shownText` of each line of a block. */
export function shownLines(text: string): string {
  if (isPlain(text)) return text
  const unix = text.replaceAll('\r\n', '\n')
  return REDRAW.test(unix) ? unix.split('\n').map(shownText).join('\n') : stripEscapes(unix)
}
