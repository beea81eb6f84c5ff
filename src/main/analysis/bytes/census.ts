import { CONTROL_LANES, lanesOf, LF } from './characters.ts'
import { Kernel, onFirstUse } from './kernel.ts'

export interface Census {
  lineCount: number
  /** The text is known to show just as it is stored. */
  plain: boolean
}

const CENSUS = `
  (func (export "census") (param $end i32) (result i32 i32)
    (local $at i32) (local $lineFeeds i32) (local $bytes v128) (local $controls v128)
    (loop $sixteen
      (local.set $bytes (v128.load (local.get $at)))
      (local.set $lineFeeds (i32.add (local.get $lineFeeds) (i32.popcnt (i8x16.bitmask ${lanesOf(LF)}))))
      (local.set $controls (v128.or (local.get $controls) ${CONTROL_LANES}))
      (br_if $sixteen (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $end))))
    (local.get $lineFeeds)
    (v128.any_true (local.get $controls)))`

const kernel = onFirstUse(() => new Kernel<{ census(end: number): [lineFeeds: number, hasControls: number] }>(CENSUS))

/** Counts lines and looks for control characters in one pass. */
export function takeCensus(bytes: Uint8Array): Census {
  const [lineFeeds, hasControls] = kernel().load(bytes).run.census(bytes.length)
  const unfinishedLine = bytes.length > 0 && bytes.at(-1) !== LF ? 1 : 0
  return { lineCount: lineFeeds + unfinishedLine, plain: !hasControls }
}
