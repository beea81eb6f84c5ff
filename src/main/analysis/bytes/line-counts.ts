import { CONTROL_LANES, lanesOf, LF } from './characters.ts'
import { Kernel, onFirstUse } from './kernel.ts'

export interface LineCounts {
  lineCount: number
  /** The text is known to show just as it is stored. */
  plain: boolean
}

/** A copy of this size stays in the processor's cache. */
const PIECE_BYTES = 64 * 1024

const COUNT_LINES = `
  (func (export "count") (param $end i32) (result i32 i32)
    (local $at i32) (local $lineFeeds i32) (local $bytes v128) (local $controls v128)
    (loop $sixteen
      (local.set $bytes (v128.load (local.get $at)))
      (local.set $lineFeeds (i32.add (local.get $lineFeeds) (i32.popcnt (i8x16.bitmask ${lanesOf(LF)}))))
      (local.set $controls (v128.or (local.get $controls) ${CONTROL_LANES}))
      (br_if $sixteen (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $end))))
    (local.get $lineFeeds)
    (v128.any_true (local.get $controls)))`

const kernel = onFirstUse(
  () => new Kernel<{ count(end: number): [lineFeeds: number, hasControls: number] }>(COUNT_LINES),
)

/** Counts lines and looks for control characters in one pass. */
export function countLines(bytes: Uint8Array): LineCounts {
  let lineCount = 0
  let plain = true
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    const piece = bytes.subarray(start, start + PIECE_BYTES)
    const [lineFeeds, hasControls] = kernel().load(piece).run.count(piece.length)
    lineCount += lineFeeds
    plain &&= !hasControls
  }
  const unfinishedLine = bytes.length > 0 && bytes.at(-1) !== LF ? 1 : 0
  return { lineCount: lineCount + unfinishedLine, plain }
}
