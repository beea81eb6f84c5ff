/** Builds repeat themselves: the same warning for every file that includes a header. A text seen lately is not read again. */
import { Kernel, TABLES, TEXT_BYTES } from './kernel.ts'

const SLOT_BITS = 13
export const MEMO_SLOTS = 1 << SLOT_BITS

// The hash is MurmurHash64A. Older V8s inline no calls, so its step is spelled out where it is used.
const MULTIPLIER = '(i64.const 0xc6a4a7935bd1e995)'
const mixIn = (word: string): string => `
  (local.set $word (i64.mul ${word} ${MULTIPLIER}))
  (local.set $word (i64.mul (i64.xor (local.get $word) (i64.shr_u (local.get $word) (i64.const 47))) ${MULTIPLIER}))
  (local.set $hash (i64.mul (i64.xor (local.get $hash) (local.get $word)) ${MULTIPLIER}))`

// A slot holds the hash of the last text that was kept there.
const MEMO = `
  (global $hash (mut i64) (i64.const 0))
  (global $slot (mut i32) (i32.const 0))

  (func (export "recall") (param $at i32) (param $end i32) (param $seed i32) (result i32)
    (local $hash i64) (local $word i64)
    (local.set $hash (i64.mul ${MULTIPLIER} (i64.extend_i32_u
      (i32.add (i32.sub (local.get $end) (local.get $at)) (i32.mul (local.get $seed) (i32.const ${TEXT_BYTES}))))))
    (loop $eight (if (i32.lt_u (i32.add (local.get $at) (i32.const 8)) (local.get $end)) (then
      ${mixIn('(i64.load (local.get $at))')}
      (local.set $at (i32.add (local.get $at) (i32.const 8)))
      (br $eight))))
    ;; The last word, with the bytes past the end shifted out
    ${mixIn(`(i64.shl (i64.load (local.get $at))
      (i64.extend_i32_s (i32.mul (i32.sub (local.get $at) (local.get $end)) (i32.const 8))))`)}
    (global.set $hash (local.get $hash))
    (global.set $slot (i32.wrap_i64 (i64.shr_u (local.get $hash) (i64.const ${64 - SLOT_BITS}))))
    (select (global.get $slot) (i32.const -1)
      (i64.eq (local.get $hash) (i64.load offset=${TABLES} (i32.shl (global.get $slot) (i32.const 3))))))

  (func (export "keep") (result i32)
    (i64.store offset=${TABLES} (i32.shl (global.get $slot) (i32.const 3)) (global.get $hash))
    (global.get $slot))`

interface MemoFunctions {
  /** The slot of a range of the text, which must not be empty, or -1. The same text under another seed is another text. */
  recall(start: number, end: number, seed: number): number
  /** Gives a slot to the text that was last asked for. */
  keep(): number
}

export type Memo = Kernel<MemoFunctions>

export const createMemo = (): Memo => new Kernel(MEMO, 8 * MEMO_SLOTS)
