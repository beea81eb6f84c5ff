/** Builds repeat themselves: the same warning for every file that includes a header. A text seen lately is not read again. */
import { FLAG_BITS } from './breaks.ts'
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

const MOST_BREAKS = TEXT_BYTES
/** For each break of the text, the hash of the state that it ends. */
const HASHES = TABLES + (PAIR.bytes << PAIR_BITS)
const BREAKS = HASHES + 8 * MOST_BREAKS

const pairOf = (hash: string): string => `(i32.add (i32.const ${TABLES})
  (i32.mul (i32.wrap_i64 (i64.shr_u ${hash} (i64.const ${64 - PAIR_BITS}))) (i32.const ${PAIR.bytes})))`
const hashAt = (index: string): string => `(i64.load offset=${HASHES} (i32.shl (local.get ${index}) (i32.const 3)))`
const SLOT_ON_SIDE = `(i32.add (local.get $pair) (i32.mul (local.get $side) (i32.const ${SLOT.bytes})))`

const HASH = `
  (func $hash (param $start i32) (param $lead i32) (param $end i32) (param $seed i32) (result i64)
    (local $hash i64) (local $word i64) (local $bytes v128) (local $at i32)
    (local.set $hash (i64.mul ${MULTIPLIER} (i64.extend_i32_u
      (i32.add (i32.sub (local.get $end) (local.get $start)) (i32.mul (local.get $seed) (i32.const ${TEXT_BYTES}))))))
    (local.set $at (i32.add (local.get $start) (local.get $lead)))
    ;; The lead, with zeros for its digits and for the bytes past it
    (loop $sixteen (if (i32.lt_u (local.get $start) (local.get $at)) (then
      (local.set $bytes (v128.load (local.get $start)))
      (local.set $bytes (v128.and
        (v128.andnot (local.get $bytes) ${DIGIT_LANES})
        (i8x16.lt_u
          (v128.const i8x16 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
          (i8x16.splat (i32.sub (local.get $at) (local.get $start))))))
      ${mixIn('(i64x2.extract_lane 0 (local.get $bytes))')}
      ${mixIn('(i64x2.extract_lane 1 (local.get $bytes))')}
      (local.set $start (i32.add (local.get $start) (i32.const 16)))
      (br $sixteen))))
    (loop $eight (if (i32.lt_u (i32.add (local.get $at) (i32.const 8)) (local.get $end)) (then
      ${mixIn('(i64.load (local.get $at))')}
      (local.set $at (i32.add (local.get $at) (i32.const 8)))
      (br $eight))))
    ;; The last word, with the bytes past the end shifted out
    ${mixIn(`(i64.shl (i64.load (local.get $at))
      (i64.extend_i32_s (i32.mul (i32.sub (local.get $at) (local.get $end)) (i32.const 8))))`)}
    (local.get $hash))`

const HASH_STATES = `
  (func (export "hashStates") (param $count i32) (param $lead i32) (result i32)
    (local $index i32) (local $start i32) (local $end i32) (local $sum i32)
    (loop $states
      (local.set $end (i32.shr_u (i32.load offset=${BREAKS} (i32.shl (local.get $index) (i32.const 2))) (i32.const ${FLAG_BITS})))
      (if (i32.lt_u (i32.add (local.get $start) (local.get $lead)) (local.get $end)) (then
        (i64.store offset=${HASHES} (i32.shl (local.get $index) (i32.const 3))
          (call $hash (local.get $start) (local.get $lead) (local.get $end) (i32.add (local.get $lead) (i32.const 1))))))
      (local.set $start (i32.add (local.get $end) (i32.const 1)))
      (br_if $states (i32.lt_u (local.tee $index (i32.add (local.get $index) (i32.const 1))) (local.get $count))))
    ;; A pair is seldom in the processor's cache. Fetched one after another like this, their waits overlap.
    (loop $pairs
      (local.set $index (i32.sub (local.get $index) (i32.const 1)))
      (local.set $sum (i32.add (local.get $sum) (i32.load ${pairOf(hashAt('$index'))})))
      (br_if $pairs (local.get $index)))
    (local.get $sum))`

const RECALL = `
  (func $recall (param $hash i64) (result i32)
    (local $pair i32) (local $side i32)
    (local.set $pair ${pairOf('(local.get $hash)')})
    (local.set $side (i64.eq (local.get $hash) (i64.load offset=${SLOT.bytes + SLOT.hash} (local.get $pair))))
    (if (i32.or (local.get $side) (i64.eq (local.get $hash) (i64.load offset=${SLOT.hash} (local.get $pair)))) (then
      (i32.store offset=${PAIR.lastRecalled} (local.get $pair) (local.get $side))
      (return ${SLOT_ON_SIDE})))
    (i64.store offset=${PAIR.lastAsked} (local.get $pair) (local.get $hash))
    (local.set $side (i32.eqz (i32.load offset=${PAIR.lastRecalled} (local.get $pair))))
    (i32.sub (i32.const 0) ${SLOT_ON_SIDE}))

  (func (export "recallState") (param $index i32) (result i32) (call $recall ${hashAt('$index')}))

  (func (export "recallRange") (param $start i32) (param $end i32) (result i32)
    (call $recall (call $hash (local.get $start) (i32.const 0) (local.get $end) (i32.const 0))))

  (func (export "keep") (param $slot i32)
    (i64.store offset=${SLOT.hash} (local.get $slot)
      (i64.load offset=${PAIR.lastAsked} (i32.and (local.get $slot) (i32.const ${-PAIR.bytes})))))`

/** The bytes of a lead are counted in a byte. */
export const LONGEST_LEAD = 255

/** An address is that of a text's value in `Memo.memory`. It is negated if the text is not kept. */
interface MemoFunctions {
  hashStates(count: number, lead: number): number
  /** By the index of its break. It must be longer than the lead. */
  recallState(index: number): number
  /** It must not be empty, and is never taken for a whole state. */
  recallRange(start: number, end: number): number
  /** Keeps the text for which an address was last given. */
  keep(address: number): void
}

export class Memo extends Kernel<MemoFunctions> {
  constructor() {
    super(HASH + HASH_STATES + RECALL, BREAKS + 4 * MOST_BREAKS - TABLES)
  }

  /** In the first `lead` bytes of each state of a line, any digit is as good as another. */
  loadStates(text: Uint8Array, breaks: Int32Array, lead: number): void {
    new Int32Array(this.memory, BREAKS).set(breaks)
    this.load(text).run.hashStates(breaks.length, lead)
  }
}
