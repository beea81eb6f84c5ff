/** What the kernels that deal in lines have in common. */

const TAB = 0x09
export const LF = 0x0a
export const CR = 0x0d
const DEL = 0x7f
/** Set in a small ASCII letter, and clear in its capital. */
export const CASE_BIT = 0x20

/** Which of the sixteen `$bytes` are this one. */
export const lanesOf = (byte: number): string => `(i8x16.eq (local.get $bytes) (i8x16.splat (i32.const ${byte})))`

export const DIGIT_LANES = `(i8x16.lt_u (i8x16.sub (local.get $bytes) (i8x16.splat (i32.const 0x30))) (i8x16.splat (i32.const 10)))`

/** Which of them are below a space or DEL, but neither a line feed nor a tab. */
export const CONTROL_LANES = `(v128.andnot
  (v128.or (i8x16.lt_u (local.get $bytes) (i8x16.splat (i32.const 0x20))) ${lanesOf(DEL)})
  (v128.or ${lanesOf(LF)} ${lanesOf(TAB)}))`

export const withFinalLineFeed = (bytes: Buffer): Buffer =>
  bytes.at(-1) === LF ? bytes : Buffer.concat([bytes, Uint8Array.of(LF)])
