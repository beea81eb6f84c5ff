/** What the assembler says of each line, held until no later line can change it. */
import { LIST_FLAGS } from '../../../shared/analysis.ts'
import { partitionPoint } from '../../../shared/partition-point.ts'

export interface Annotations {
  /** A `LineKind` with its flags, for each line. */
  kinds: Uint8Array<ArrayBuffer>
  streams: Uint16Array<ArrayBuffer>
  /** For each error and warning: its message line's index among these lines, its group's key, and its rule. */
  occurrences: { offsets: Uint32Array<ArrayBuffer>; keys: Float64Array<ArrayBuffer>; rules: Uint16Array<ArrayBuffer> }
}

/** How far back a line can change the kind of an earlier one, as an error does that of its include chain. */
export const LOOKBACK = 2000

/** Each of its arrays has room for every line that is held, since a line has one occurrence at most. */
export class AnnotationBuffer {
  /** The last line appended. */
  lineCount = 0
  #taken = 0
  #kinds: Annotations['kinds']
  #streams: Annotations['streams']
  #occurrenceCount = 0
  #offsets: Uint32Array<ArrayBuffer>
  #keys: Float64Array<ArrayBuffer>
  #rules: Uint16Array<ArrayBuffer>

  constructor(expectedLines = LOOKBACK) {
    this.#kinds = new Uint8Array(expectedLines)
    this.#streams = new Uint16Array(expectedLines)
    this.#offsets = new Uint32Array(expectedLines)
    this.#keys = new Float64Array(expectedLines)
    this.#rules = new Uint16Array(expectedLines)
  }

  /** Appends a plain line, and returns its number. */
  append(stream: number): number {
    const at = this.lineCount - this.#taken
    if (at === this.#kinds.length) this.#grow(at + 1)
    this.#kinds[at] = 0
    this.#streams[at] = stream
    return ++this.lineCount
  }

  appendAll({ kinds, streams, occurrences: { offsets, keys, rules } }: Annotations): void {
    const at = this.lineCount - this.#taken
    if (at + kinds.length > this.#kinds.length) this.#grow(at + kinds.length)
    this.#kinds.set(kinds, at)
    this.#streams.set(streams, at)
    this.#keys.set(keys, this.#occurrenceCount)
    this.#rules.set(rules, this.#occurrenceCount)
    for (const offset of offsets) this.#offsets[this.#occurrenceCount++] = at + offset
    this.lineCount += kinds.length
  }

  /** Whether what was said of a line may still be changed. */
  reaches(line: number): boolean {
    return line > this.lineCount - LOOKBACK
  }

  /** The line keeps its `LIST_FLAGS`. */
  setKind(line: number, kind: number): void {
    const at = line - 1 - this.#taken
    if (this.reaches(line)) this.#kinds[at] = (this.#kinds[at]! & LIST_FLAGS) | kind
  }

  addFlag(line: number, flag: number): void {
    if (this.reaches(line)) this.#kinds[line - 1 - this.#taken]! |= flag
  }

  /** On the last line. */
  addOccurrence(key: number, rule: number): void {
    const at = this.#occurrenceCount++
    this.#offsets[at] = this.lineCount - 1 - this.#taken
    this.#keys[at] = key
    this.#rules[at] = rule
  }

  /** For a line that has an occurrence, and that can still be reached. */
  setKey(line: number, key: number): void {
    this.#keys[this.#occurrencesBefore(line - 1 - this.#taken)] = key
  }

  peek(count = this.lineCount - this.#taken): Annotations {
    const inside = this.#occurrencesBefore(count)
    return {
      kinds: this.#kinds.slice(0, count),
      streams: this.#streams.slice(0, count),
      occurrences: {
        offsets: this.#offsets.slice(0, inside),
        keys: this.#keys.slice(0, inside),
        rules: this.#rules.slice(0, inside),
      },
    }
  }

  take(count: number): Annotations {
    const annotations = this.peek(count)
    const inside = annotations.occurrences.keys.length
    for (const array of [this.#kinds, this.#streams]) array.copyWithin(0, count, this.lineCount - this.#taken)
    for (const array of [this.#offsets, this.#keys, this.#rules]) array.copyWithin(0, inside, this.#occurrenceCount)
    this.#occurrenceCount -= inside
    for (let at = 0; at < this.#occurrenceCount; at++) this.#offsets[at]! -= count
    this.#taken += count
    return annotations
  }

  #occurrencesBefore(offset: number): number {
    return partitionPoint(this.#occurrenceCount, (at) => this.#offsets[at]! < offset)
  }

  #grow(lineCount: number): void {
    const grown = ({ buffer, BYTES_PER_ELEMENT }: { buffer: ArrayBuffer; BYTES_PER_ELEMENT: number }): ArrayBuffer =>
      buffer.transfer(2 * lineCount * BYTES_PER_ELEMENT)
    this.#kinds = new Uint8Array(grown(this.#kinds))
    this.#streams = new Uint16Array(grown(this.#streams))
    this.#offsets = new Uint32Array(grown(this.#offsets))
    this.#keys = new Float64Array(grown(this.#keys))
    this.#rules = new Uint16Array(grown(this.#rules))
  }
}
