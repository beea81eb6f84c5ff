/** Reads the log's own clocks. */
import { msBetween, periodOf, type Stamp } from '../../../shared/time.ts'
import { endsLine, offsetOf } from '../bytes/breaks.ts'
import { findClocks } from '../bytes/clocks.ts'
import { readLead, type Lead } from './dates.ts'
import { statesAsReturns } from './terminal.ts'
import type { TextWindow } from './text-window.ts'

/** A time further into a line is part of its message. */
const STAMP_REACH = 160
const MOST_LEADS = 4096
const BUILDKITE_MARK = '_bk;t='
const BUILDKITE = /_bk;t=(\d{13})/
const CLOCK = /:(?=\d\d:\d\d)/g
/** Seconds since 1970, with a fraction or with three or six more digits. */
export const EPOCH = /(?<![\w.])([12]\d{9})(?:\.(\d+)|(\d{3})(?:\d{3})?)?(?![\w.])/

/** Both have an element for each line, which is NaN where the line doesn't say. */
export interface Stamps {
  times: Float64Array<ArrayBuffer>
  /** Minutes ahead of UTC. */
  zones: Float32Array<ArrayBuffer>
}

/** NaN for anything but a digit. */
function digitAt(text: string, at: number): number {
  const digit = text.charCodeAt(at) - 48
  return digit >= 0 && digit <= 9 ? digit : NaN
}

const twoDigitsAt = (text: string, at: number): number => digitAt(text, at) * 10 + digitAt(text, at + 1)

/** Most lines begin just as the last did up to the hour, so the date is seldom read again. */
class ClockReader {
  /** Of the last stamp that was read. */
  zone = NaN
  readonly #leads = new Map<string, Lead>()
  #lastText = ''
  #lastLead = readLead('')

  /** Reads the clock whose first colon is at `colon`, in a line that begins at `start`. NaN if it is no stamp. */
  read(text: string, start: number, colon: number, isKnownStamp = false): Stamp {
    const hourAt = digitAt(text, colon - 2) >= 0 ? colon - 2 : colon - 1
    if (hourAt - start > STAMP_REACH) return NaN
    let hour = hourAt === colon - 2 ? twoDigitsAt(text, hourAt) : digitAt(text, hourAt)
    const minute = twoDigitsAt(text, colon + 1)
    const second = twoDigitsAt(text, colon + 4)
    if (!(hour < 24 && minute < 60 && second <= 60)) return NaN

    let end = colon + 6
    let ms = 0
    if ((text[end] === '.' || text[end] === ',') && digitAt(text, end + 1) >= 0) {
      for (let unit = 100; digitAt(text, ++end) >= 0; unit = Math.floor(unit / 10)) ms += digitAt(text, end) * unit
    }
    const { midnight, isStamp } = this.#leadOf(text, start, hourAt)
    // `ls` and `diff` print a file's time to the nanosecond, and people's dates have no fraction.
    const isPrecise = text[hourAt - 1] === 'T' ? end > colon + 6 : end === colon + 10 || end === colon + 13
    if (!isKnownStamp && (isStamp === 'no' || (isStamp === 'if-precise' && !isPrecise))) return NaN
    if (text.startsWith('M', end + 2) && /^ [AP]M\b/.test(text.slice(end, end + 4))) {
      hour = (hour % 12) + (text[end + 1] === 'P' ? 12 : 0)
    } else if (midnight === 0 && (hourAt === colon - 1 || text[end] === '<' || text[end] === ':')) {
      // A duration, such as a progress bar's.
      return NaN
    }
    this.zone = zoneAt(text, text[end] === ' ' ? end + 1 : end)
    return midnight + ((hour * 60 + minute) * 60 + Math.min(second, 59)) * 1000 + ms
  }

  #leadOf(line: string, start: number, end: number): Lead {
    const text = line.slice(start, end)
    if (text === this.#lastText) return this.#lastLead
    let lead = this.#leads.get(text)
    if (!lead) {
      if (this.#leads.size >= MOST_LEADS) this.#leads.clear()
      this.#leads.set(text, (lead = readLead(text)))
    }
    this.#lastText = text
    return (this.#lastLead = lead)
  }
}

function zoneAt(text: string, at: number): number {
  const sign = text[at]
  if (sign !== '+' && sign !== '-') return sign === 'Z' ? 0 : NaN
  const minutes = twoDigitsAt(text, at + 1) * 60 + twoDigitsAt(text, text[at + 3] === ':' ? at + 4 : at + 3)
  return sign === '+' ? minutes : -minutes
}

/** Finds the first stamp of each line of one block. */
export class StampScanner {
  #stamps: Stamps | undefined
  readonly #lineCount: number
  readonly #reader = new ClockReader()

  constructor(lineCount: number) {
    this.#lineCount = lineCount
  }

  /** `firstIndex` is that of the window's first line in the block. Answers with the block's stamps so far, if any. */
  scanWindow(window: TextWindow, breaks: Int32Array, firstIndex: number): Stamps | undefined {
    const clocks = findClocks(window.bytes)
    let index = firstIndex
    let stampedIndex = -1
    for (let clock = 0, at = 0, start = 0; clock < clocks.length; clock++) {
      const colon = clocks[clock] ?? 0
      for (let lineBreak = breaks[at] ?? 0; offsetOf(lineBreak) < colon; lineBreak = breaks[++at] ?? 0) {
        start = offsetOf(lineBreak) + 1
        if (endsLine(lineBreak)) index++
      }
      if (index === stampedIndex) continue
      const time = this.#reader.read(window.latin1, start, colon)
      if (time >= 0) this.#set((stampedIndex = index), time, this.#reader.zone)
    }
    const hiddenLines = window.hides(BUILDKITE_MARK) ? breaks.filter(endsLine).length : 0
    for (let line = 0; line < hiddenLines; line++) {
      const time = BUILDKITE.exec(window.rawLine(line))?.[1]
      if (time) this.#set(firstIndex + line, Number(time), 0)
    }
    return this.#stamps
  }

  /** Gives a line the time in a text that is known to be its stamp. Answers as `scanWindow` does. */
  scanStamp(text: string, index: number): Stamps | undefined {
    const colon = text.search(CLOCK)
    const time = colon < 0 ? NaN : this.#reader.read(text, 0, colon, true)
    const [, seconds, fraction, ms] = time >= 0 ? [] : (EPOCH.exec(text) ?? [])
    if (time >= 0) this.#set(index, time, this.#reader.zone)
    else if (seconds) this.#set(index, Math.round(Number(`${seconds}.${fraction ?? ms ?? 0}`) * 1000), 0)
    return this.#stamps
  }

  #set(index: number, time: Stamp, zone: number): void {
    const { times, zones } = (this.#stamps ??= {
      times: new Float64Array(this.#lineCount).fill(NaN),
      zones: new Float32Array(this.#lineCount).fill(NaN),
    })
    times[index] = time
    zones[index] = zone
  }
}

/** When one line was printed, as `StampScanner` finds it. */
export function timeOf(rawLine: string): Stamp | undefined {
  const hidden = BUILDKITE.exec(rawLine)?.[1]
  if (hidden) return Number(hidden)
  const reader = new ClockReader()
  for (const state of statesAsReturns(rawLine).split('\r')) {
    for (const { index } of state.matchAll(CLOCK)) {
      const time = reader.read(state, 0, index)
      if (time >= 0) return time
    }
  }
  return undefined
}

/** How long a phase took. Stamps that are spelled differently may be in different zones, and give no answer. */
export function elapsed(start: Stamp | undefined, end: Stamp | undefined): number | undefined {
  if (start === undefined || end === undefined || periodOf(start) !== periodOf(end)) return undefined
  const duration = msBetween(start, end)
  return duration >= 0 ? duration : undefined
}

const UNIT_MS: Record<string, number> = { h: 3_600_000, m: 60_000, s: 1000, ms: 1, ns: 1e-6 }

/** `3 minutes 44 seconds`, `1m 5s`, `127.7s`. */
export function parseDuration(text: string): number {
  const parts = [...text.matchAll(/(\d+(?:\.\d+)?) ?(ms|ns|[hms])/g)]
  return Math.round(parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (UNIT_MS[unit] ?? 0), 0))
}
