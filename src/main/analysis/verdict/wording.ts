/** Where no rule knows a tool, the wording of its lines tells them apart. */
import type { LineLookup } from '../scan/line-lookup.ts'

export interface Wording {
  /** A tally, or a pointer to what went before: `3 tests failed`, `see above`. */
  sumsUp: boolean
  /** A result, an assertion or a place in a file, as test runners and linters print them. */
  marksFailure: boolean
}

const SEEN_CHARS = 400
const SUMS_UP =
  /\b\d+ (?:[a-z]+ ){0,2}(?:failed|failures?|failing|errors?|problems?|offenses?)\b|\b(?:fail(?:ed|ures)|errors)(?: tests)?[:=]? +\d+\b(?![:.]\d)|\bone or more\b|\bsee (?:above|the (?:output|logs?))|\b(?:build|tests?|checks?|script|command|task|job|compilation|process|step)s? (?:has |have )?failed\W*$|^.{0,30}\bexit(?:ed|ing)?(?: with)? (?:code|status)\b|^result: /i
const MARKS_FAILURE =
  /\bFAIL(?:ED|URE)?\b|^[✗✘✖❌×⨯]|^(?:\d+\) )?(?:Failure|Error):?(?: |$)|\b[Aa]ssert(?:ion|ing)\b|^assert|^[Ee]xpected\b|\b[A-Z]\w+(?:Error|Exception)\b/
const NAMES_PLACE = /\w\.[A-Za-z]\w{0,5}(?::\d|\(\d|,? line \d)|\bon line \d/

export function wordingOf(line: number, log: LineLookup): Wording {
  const text = log.content(line).slice(0, SEEN_CHARS)
  const sumsUp = SUMS_UP.test(text)
  return { sumsUp, marksFailure: (!sumsUp && MARKS_FAILURE.test(text)) || NAMES_PLACE.test(text) }
}
