/** Builds repeat themselves: the same warning for every file that includes a header. A text seen lately is not read again. */
import { DIGIT_LANES } from './characters.ts'
import { Kernel, TABLES, TEXT_BYTES } from './kernel.ts'

const PAIR_BITS = 13
/** What is kept for a text may take this much. */
const VALUE_BYTES = 16
const SLOT = { hash: VALUE_BYTES, bytes: VALUE_BYTES + 8 }

/**
 * A hash leads to a pair of slots, which fills one line of the processor's cache. A new text takes the slot that was not
 * the last to be recalled, so that lines which come only once do not push out one that repeats.
 */
const PAIR = { lastAsked: 2 * SLOT.bytes, lastRecalled: 2 * SLOT.bytes + 8, bytes: 64 }

// The hash is MurmurHash64A. Older V8s inline no calls, so its step is spelled out where it is used.
const MULTIPLIER = '(i64.const 0xc6a4a7935bd1e995)'
const mixIn = (word: string): string => `
  (local.set $word (i64.mul ${word} ${MULTIPLIER}))
  (local.set $word (i64.mul (i64.xor (local.get $word) (i64.shr_u (local.get $word) (i64.const 47))) ${MULTIPLIER}))
  (local.set $hash (i64.mul (i64.xor (local.get $hash) (local.get $word)) ${MULTIPLIER}))`

const SLOT_ON_SIDE = `(i32.add (local.get $pair) (i32.mul (local.get $side) (i32.const ${SLOT.bytes})))`

const MEMO = `
  (func (export "recall") (param $start i32) (param $at i32) (param $end i32) (param $seed i32) (result i32)
    (local $hash i64) (local $word i64) (local $bytes v128) (local $pair i32) (local $side i32)
    (local.set $hash (i64.mul ${MULTIPLIER} (i64.extend_i32_u
      (i32.add (i32.sub (local.get $end) (local.get $at)) (i32.mul (local.get $seed) (i32.const ${TEXT_BYTES}))))))
    ;; The lead, with zeros for its digits and for the bytes past it
    (loop $sixteen (if (i32.lt_u (local.get $start) (local.get $at)) (then
      (local.set $bytes (v128.load (local.get $start)))
      (local.set $bytes (v128.and
        (v128.andnot (local.get $bytes) ${DIGIT_LANES})
        (i8x16.lt_u (v128.const i8x16 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15) (i8x16.splat (i32.sub (local.get $at) (local.get $start))))))
      ${mixIn('(i64x2.extract_lane 0 (local.get $bytes))')}
      ${mixIn('(i64x2.extract_lane 1 (local.get $bytes))')}
      (local.set $start (i32.add (local.get $start) (i32.const 16)))
      (br $sixteen))))
    (local.set $hash (i64.add (local.get $hash) (i64.extend_i32_u (i32.sub (local.get $start) (local.get $at)))))
    (loop $eight (if (i32.lt_u (i32.add (local.get $at) (i32.const 8)) (local.get $end)) (then
      ${mixIn('(i64.load (local.get $at))')}
      (local.set $at (i32.add (local.get $at) (i32.const 8)))
      (br $eight))))
    ;; The last word, with the bytes past the end shifted out
    ${mixIn(`(i64.shl (i64.load (local.get $at))
      (i64.extend_i32_s (i32.mul (i32.sub (local.get $at) (local.get $end)) (i32.const 8))))`)}
    (local.set $pair (i32.add (i32.const ${TABLES})
      (i32.mul (i32.wrap_i64 (i64.shr_u (local.get $hash) (i64.const ${64 - PAIR_BITS}))) (i32.const ${PAIR.bytes}))))
    (local.set $side (i64.eq (local.get $hash) (i64.load offset=${SLOT.bytes + SLOT.hash} (local.get $pair))))
    (if (i32.or (local.get $side) (i64.eq (local.get $hash) (i64.load offset=${SLOT.hash} (local.get $pair)))) (then
      (i32.store offset=${PAIR.lastRecalled} (local.get $pair) (local.get $side))
      (return ${SLOT_ON_SIDE})))
    (i64.store offset=${PAIR.lastAsked} (local.get $pair) (local.get $hash))
    (local.set $side (i32.eqz (i32.load offset=${PAIR.lastRecalled} (local.get $pair))))
    (i32.sub (i32.const 0) ${SLOT_ON_SIDE}))

  (func (export "keep") (param $slot i32)
    (i64.store offset=${SLOT.hash} (local.get $slot)
      (i64.load offset=${PAIR.lastAsked} (i32.and (local.get $slot) (i32.const ${-PAIR.bytes})))))`

/** The bytes of a lead are counted in a byte. */
export const LONGEST_LEAD = 255

interface MemoFunctions {
  /**
   * The address of the value for a range of the text, negated if the text is not kept. Up to `leadEnd`, which is before
   * `end`, any digit is as good as another. The same text under another seed is another text.
   */
  recall(start: number, leadEnd: number, end: number, seed: number): number
  /** Keeps the text for which an address was last given. */
  keep(address: number): void
}

export type Memo = Kernel<MemoFunctions>

export const createMemo = (): Memo => new Kernel(MEMO, PAIR.bytes << PAIR_BITS)
