import type { Place } from '../../shared/app.ts'
import type { Span } from '../../shared/search.ts'

export interface PlaceSpan extends Span, Place {}

const FILE = String.raw`(?<![\w./+@~-])((?:[A-Za-z]:[\\/])?[\w./\\+@~-]{0,300}(?:\.[A-Za-z][\w+]{0,9}|Makefile\w{0,9}))`

/** `a.cpp:12:3`, nvcc's and MSVC's `a.cu(12,3)`, and Python's `"a.py", line 12`. */
const PLACE = new RegExp(
  String.raw`${FILE}(?::(\d{1,9})(?::(\d{1,9}))?|\((\d{1,9})(?:,(\d{1,9}))?\)|", line (\d{1,9}))`,
  'g',
)

export function placesIn(text: string): PlaceSpan[] {
  return Array.from(text.matchAll(PLACE), (match) => {
    const [whole, file = '', ...numbers] = match
    const [line = 0, column] = numbers.filter(Boolean).map(Number)
    return { start: match.index, end: match.index + whole.length, file, line, column }
  }).filter((place) => place.line > 0)
}
