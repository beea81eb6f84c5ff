/**
 * Turns the lines' stamps into one time that never runs backwards, and keeps a bounded number of samples of it.
 *
 * A log may mix clocks: a container's in UTC and a logger's in local time, or hosts in two zones. A jump back shows
 * that, and the jump forward that matches it, before or after, is the same change of clock. Neither takes any time.
 */
import {
  DAY_MS,
  MINUTE_MS,
  msBetween,
  periodOf,
  sampleIndex,
  SKEW_MS,
  type Gap,
  type Sample,
  type Stamp,
  type Timeline,
} from '../../../shared/time.ts'

const MOST_SAMPLES = 4096
/** Thinning leaves about this many samples by time, and as many by line. */
const SAMPLES_AFTER_THINNING = 1024
const KEPT_GAPS = 64
/** No job waits longer, so one of the two stamps is wrong. */
const LONGEST_GAP_MS = 30 * DAY_MS
/** With more lines than this between two stamps, the job was printing, though without saying when. */
const MOST_UNSTAMPED_LINES = 50

export class TimelineBuilder {
  readonly #totals: Pick<Sample, 'errors' | 'warnings'>
  #samples: Sample[] = []
  /** A line is sampled if it is this far from the last sample, or ends a longer gap than this. */
  readonly #spacing = { lines: 1, ms: 1, gapMs: 0 }
  #nextSampledLine = 1
  #ms = 0
  #stamp: Stamp | undefined
  #zone = NaN
  #stampedLine = 0
  #workedSinceStamp = false
  /** A jump back that no jump forward has matched yet. */
  #setBackMs = 0

  /** `totals` are read as they grow. */
  constructor(totals: Pick<Sample, 'errors' | 'warnings'>) {
    this.#totals = totals
  }

  /** A line before this one that has no stamp can be left out, once enough such lines have ended any silence. */
  get nextSampledLine(): number {
    return this.#nextSampledLine
  }

  /** Call it before the line's problems are counted. `stamp` and `zone` are NaN where the line has none. */
  add(line: number, stamp: Stamp, zone: number, showsWork: boolean): void {
    if (stamp >= 0) {
      const ms = this.#advance(stamp, zone)
      if (ms > this.#spacing.gapMs) this.#sample(line, { line: this.#stampedLine, ms, silent: this.#isSilentTo(line) })
      else if (ms > 0 && this.#ms - (this.#samples.at(-1)?.ms ?? 0) >= this.#spacing.ms) this.#sample(line)
      this.#stampedLine = line
      this.#workedSinceStamp = false
    } else if (showsWork) this.#workedSinceStamp = true
    if (line >= this.#nextSampledLine) this.#sample(line)
  }

  timeline(lineCount: number): Timeline {
    const { errors, warnings } = this.#totals
    const samples = [...structuredClone(this.#samples), { line: lineCount + 1, ms: this.#ms, errors, warnings }]
    if (this.#stamp === undefined) return { samples }
    return { samples, end: { line: this.#stampedLine, stamp: this.#stamp, silent: this.#isSilentTo(lineCount) } }
  }

  #isSilentTo(line: number): boolean {
    return !this.#workedSinceStamp && line - this.#stampedLine <= MOST_UNSTAMPED_LINES
  }

  /** Answers with the time that has passed. */
  #advance(stamp: Stamp, zone: number): number {
    const last = this.#stamp ?? stamp
    const jumpMs = msBetween(last, stamp) - ((zone - this.#zone) * MINUTE_MS || 0)
    if (jumpMs < 0 && jumpMs >= -SKEW_MS) return 0
    this.#stamp = stamp
    this.#zone = zone
    const gapMs = Math.abs(jumpMs) <= SKEW_MS ? jumpMs : this.#gapOf(jumpMs, Math.min(periodOf(last), periodOf(stamp)))
    this.#ms += gapMs
    return gapMs
  }

  /** How much of a long jump is time that passed, and not a change of clock. */
  #gapOf(jumpMs: number, period: number): number {
    if (jumpMs < 0) {
      if (!this.#takeBack(-jumpMs, Infinity)) this.#setBackMs = -jumpMs
      return 0
    }
    // Without a date, 19 hours on may as well be 5 hours back.
    if (period === DAY_MS && this.#takeBack(DAY_MS - jumpMs, SKEW_MS)) return 0
    const returnsMs = jumpMs >= this.#setBackMs - SKEW_MS ? this.#setBackMs : 0
    this.#setBackMs -= returnsMs
    return jumpMs - returnsMs > LONGEST_GAP_MS ? 0 : Math.max(0, jumpMs - returnsMs)
  }

  /** If a jump back lands in a gap that is as long, or longer by at most `slackMs`, takes it out of that gap. */
  #takeBack(backMs: number, slackMs: number): boolean {
    const samples = this.#samples
    const at = sampleIndex(samples, 'ms', this.#ms - backMs + SKEW_MS)
    const [before, after] = [samples[at], samples[at + 1]]
    if (!before || !after) return false
    const gapMs = after.ms - before.ms
    if (gapMs < backMs - SKEW_MS || gapMs > backMs + slackMs) return false
    const takenMs = Math.min(backMs, gapMs)
    for (const sample of samples.slice(at + 1)) sample.ms -= takenMs
    this.#ms -= takenMs
    if (after.gap) after.gap.ms = Math.max(0, after.gap.ms - takenMs)
    return true
  }

  #sample(line: number, gap?: Gap): void {
    if (this.#samples.length >= MOST_SAMPLES) this.#thin()
    const { errors, warnings } = this.#totals
    this.#samples.push({ line, ms: this.#ms, errors, warnings, ...(gap && { gap }) })
    this.#nextSampledLine = line + this.#spacing.lines
  }

  #thin(): void {
    const spacing = this.#spacing
    const { line = 0, ms = 0 } = this.#samples.at(-1) ?? {}
    const gaps = this.#samples.map(({ gap }) => gap?.ms ?? 0).sort((a, b) => b - a)
    spacing.lines = Math.ceil(line / SAMPLES_AFTER_THINNING)
    spacing.ms = Math.max(1, ms / SAMPLES_AFTER_THINNING)
    spacing.gapMs = Math.max(spacing.gapMs, gaps[KEPT_GAPS] ?? 0)
    const kept: Sample[] = []
    for (const sample of this.#samples) {
      const last = kept.at(-1)
      const isFar = !last || sample.line - last.line >= spacing.lines || sample.ms - last.ms >= spacing.ms
      if (isFar || (sample.gap?.ms ?? 0) > spacing.gapMs) kept.push(sample)
    }
    this.#samples = kept
  }
}
