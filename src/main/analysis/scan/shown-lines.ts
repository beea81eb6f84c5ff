/** Most text that is not plain only has colours or CRLF, which can be dropped without decoding it. */
import { shownText } from './terminal.ts'
import { CONTROL_LANES, LF, withFinalLineFeed } from '../bytes/characters.ts'
import { Kernel, onFirstUse, TABLES, TEXT_BYTES } from '../bytes/kernel.ts'

const COPY = `
  (func (export "copy") (param $at i32) (param $end i32) (param $length i32) (result i32 i32)
    (local $bytes v128) (local $controls i32) (local $next i32) (local $byte i32)
    (block $stop (loop $sixteen
      (br_if $stop (i32.ge_u (local.get $at) (local.get $end)))
      (local.set $bytes (v128.load (local.get $at)))
      (v128.store offset=${TABLES} (local.get $length) (local.get $bytes))
      ;; A step of fixed size does not wait for the comparison
      (if (i32.eqz (local.tee $controls (i8x16.bitmask ${CONTROL_LANES}))) (then
        (local.set $at (i32.add (local.get $at) (i32.const 16)))
        (local.set $length (i32.add (local.get $length) (i32.const 16)))
        (br $sixteen)))
      ;; Keep the bytes up to the first control character
      (local.set $at (i32.add (local.get $at) (i32.ctz (local.get $controls))))
      (local.set $length (i32.add (local.get $length) (i32.ctz (local.get $controls))))
      ;; CR LF
      (if (i32.eq (i32.load16_u (local.get $at)) (i32.const 0x0a0d)) (then
        (local.set $at (i32.add (local.get $at) (i32.const 1)))
        (br $sixteen)))
      ;; ESC [, then digits, colons and semicolons, then m or K
      (br_if $stop (i32.ne (i32.load16_u (local.get $at)) (i32.const 0x5b1b)))
      (local.set $next (i32.add (local.get $at) (i32.const 2)))
      (loop $parameter
        (local.set $byte (i32.load8_u (local.get $next)))
        (local.set $next (i32.add (local.get $next) (i32.const 1)))
        (br_if $parameter (i32.le_u (i32.sub (local.get $byte) (i32.const 0x30)) (i32.const 11))))
      (br_if $stop (i32.and (i32.ne (local.get $byte) (i32.const 0x6d)) (i32.ne (local.get $byte) (i32.const 0x4b))))
      (local.set $at (local.get $next))
      (br $sixteen)))
    (local.get $at)
    (local.get $length))`

interface Functions {
  /** Adds to a copy of some length, up to any other control character. It may run on into the padding past the end. */
  copy(at: number, end: number, length: number): [stoppedAt: number, length: number]
}

const kernel = onFirstUse(() => new Kernel<Functions>(COPY, TEXT_BYTES))

/** `shownText` of each line, and a line feed. The bytes are valid until the next call. */
export function shownLines(stored: Buffer): Buffer {
  const bytes = withFinalLineFeed(stored)
  const { run, memory } = kernel().load(bytes)
  const shown = Buffer.from(memory, TABLES, TEXT_BYTES)
  let [at, length] = run.copy(0, bytes.length, 0)
  while (at < bytes.length) {
    const start = bytes.lastIndexOf(LF, at) + 1
    const end = bytes.indexOf(LF, at)
    length = length > 0 ? shown.lastIndexOf(LF, length - 1) + 1 : 0
    length += shown.write(shownText(bytes.toString('utf8', start, end)), length)
    ;[at, length] = run.copy(end, bytes.length, length)
  }
  return shown.subarray(0, length - (at - bytes.length))
}
