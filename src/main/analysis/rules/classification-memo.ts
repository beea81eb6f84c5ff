import { Memo } from '../bytes/memo.ts'

/** What scan makes of one state of a line. `ScannedBlock` explains the fields. */
export interface Classification {
  rule: number
  indent: number
  key: number
  family: number
}

/** Where a text is kept. It is negative for one that is not, and then says where `keep` would put it. */
export type MemoPlace = number

// Offsets in a kept value. As fields of one object, they had V8 throw away and recompile the scan's loop for ever.
const KEY = 0
const FAMILY = 8
const RULE = 12
const INDENT = 14

/** The classifications of texts seen lately. A text is a range of the loaded bytes. */
export class ClassificationMemo {
  readonly #memo = new Memo()
  readonly #values = new DataView(this.#memo.memory)

  /** Enough for `findContent`. */
  load(bytes: Uint8Array): void {
    this.#memo.load(bytes)
  }

  /** For `findState` too. The digits in the first `stampLength` bytes of a state make no difference to it. */
  loadStates(bytes: Uint8Array, breaks: Int32Array, stampLength: number): void {
    this.#memo.loadStates(bytes, breaks, stampLength)
  }

  /** A whole state of a line, by the index of its break. */
  findState(index: number): MemoPlace {
    return this.#memo.run.recallState(index)
  }

  /** What is left of one without its prefixes. */
  findContent(start: number, end: number): MemoPlace {
    return this.#memo.run.recallRange(start, end)
  }

  read(at: MemoPlace, into: Classification): void {
    const values = this.#values
    into.key = values.getFloat64(at + KEY, true)
    into.family = values.getUint32(at + FAMILY, true)
    into.rule = values.getUint16(at + RULE, true)
    into.indent = values.getUint8(at + INDENT)
  }

  keep(place: MemoPlace, { rule, indent, key, family }: Classification): void {
    const values = this.#values
    const at = -place
    this.#memo.run.keep(at)
    values.setFloat64(at + KEY, key, true)
    values.setUint32(at + FAMILY, family, true)
    values.setUint16(at + RULE, rule, true)
    values.setUint8(at + INDENT, indent)
  }
}
