/** A break is a line feed or a carriage return: the end of one state of a line. It is its offset with two flags. */
import { CR, lanesOf, LF, withFinalLineFeed } from './characters.ts'
import { Kernel, onFirstUse, TABLES, TEXT_BYTES } from './kernel.ts'

const ENDS_LINE = 1
const AFTER_WIDE_TEXT = 2
export const FLAG_BITS = 2

export const offsetOf = (lineBreak: number): number => lineBreak >> FLAG_BITS
export const endsLine = (lineBreak: number): boolean => (lineBreak & ENDS_LINE) !== 0
/** Whether the text since the last break may be more than ASCII. */
export const followsWideText = (lineBreak: number): boolean => (lineBreak & AFTER_WIDE_TEXT) !== 0

// `$breaks` and `$wide` have a bit for each of the sixteen bytes at hand.
const FIND_BREAKS = `
  (func (export "findBreaks") (param $end i32) (result i32)
    (local $at i32) (local $count i32) (local $offset i32) (local $breaks i32) (local $wide i32) (local $wasWide i32)
    (local $bytes v128)
    (loop $sixteen
      (local.set $bytes (v128.load (local.get $at)))
      (local.set $wide (i8x16.bitmask (local.get $bytes)))
      (local.set $wasWide (i32.or (local.get $wasWide) (local.get $wide)))
      (local.set $breaks (i8x16.bitmask (v128.or ${lanesOf(LF)} ${lanesOf(CR)})))
      (loop $each (if (local.get $breaks) (then
        (local.set $offset (i32.add (local.get $at) (i32.ctz (local.get $breaks))))
        (i32.store offset=${TABLES} (i32.shl (local.get $count) (i32.const 2)) (i32.or
          (i32.shl (local.get $offset) (i32.const ${FLAG_BITS}))
          (i32.or
            (select (i32.const ${AFTER_WIDE_TEXT}) (i32.const 0) (local.get $wasWide))
            (i32.eq (i32.load8_u (local.get $offset)) (i32.const 0x0a)))))
        (local.set $count (i32.add (local.get $count) (i32.const 1)))
        (local.set $wasWide (i32.shr_u (local.get $wide) (i32.ctz (local.get $breaks))))
        (local.set $breaks (i32.and (local.get $breaks) (i32.sub (local.get $breaks) (i32.const 1))))
        (br $each))))
      (br_if $sixteen (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $end))))
    (local.get $count))`

const kernel = onFirstUse(() => new Kernel<{ findBreaks(end: number): number }>(FIND_BREAKS, 4 * TEXT_BYTES))

/** Text without a final line feed is given one. The array is valid until the next call. */
export function findBreaks(bytes: Buffer): Int32Array {
  const text = withFinalLineFeed(bytes)
  const { run, memory } = kernel().load(text)
  return new Int32Array(memory, TABLES, run.findBreaks(text.length))
}
