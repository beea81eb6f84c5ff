/** Rules out text that cannot hold a literal, several times as fast as a regular expression that ignores case. */
import { CASE_BIT } from './characters.ts'
import { Kernel, onFirstUse, TABLES } from './kernel.ts'

/** Of a longer literal, only this much is compared. */
const COMPARED_BYTES = 16

const foldedAt = (address: string): string => `(v128.or (v128.load ${address}) (i8x16.splat (i32.const ${CASE_BIT})))`

// `$found` has a bit for each of the sixteen offsets at hand where the literal's first and last bytes are in place.
const MAY_HOLD = `
  (func (export "mayHold") (param $end i32) (param $lastIndex i32) (result i32)
    (local $at i32) (local $found i32) (local $literal v128) (local $first v128) (local $last v128)
    (local.set $literal ${foldedAt(`(i32.const ${TABLES})`)})
    (local.set $first (i8x16.swizzle (local.get $literal) (i8x16.splat (i32.const 0))))
    (local.set $last (i8x16.swizzle (local.get $literal) (i8x16.splat (local.get $lastIndex))))
    (loop $sixteen
      (local.set $found (i8x16.bitmask (v128.and
        (i8x16.eq (local.get $first) ${foldedAt('(local.get $at)')})
        (i8x16.eq (local.get $last) ${foldedAt('(i32.add (local.get $at) (local.get $lastIndex))')}))))
      (loop $each (if (local.get $found) (then
        (i32.ctz (i8x16.bitmask (i8x16.ne (local.get $literal)
          ${foldedAt('(i32.add (local.get $at) (i32.ctz (local.get $found)))')})))
        (if (i32.gt_u (local.get $lastIndex)) (then (return (i32.const 1))))
        (local.set $found (i32.and (local.get $found) (i32.sub (local.get $found) (i32.const 1))))
        (br $each))))
      (br_if $sixteen (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $end))))
    (i32.const 0))`

const kernel = onFirstUse(
  () => new Kernel<{ mayHold(end: number, lastIndex: number): number }>(MAY_HOLD, COMPARED_BYTES),
)

/** It is true wherever the text holds one of the literals, which must be ASCII, in any case. */
export function mayHoldAny(text: Uint8Array, literals: readonly string[]): boolean {
  const { run, memory } = kernel().load(text)
  const compared = Buffer.from(memory, TABLES, COMPARED_BYTES)
  return literals.some((literal) => run.mayHold(text.length, compared.write(literal) - 1))
}
