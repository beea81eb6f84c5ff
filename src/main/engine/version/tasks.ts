import { type PreassembledStretch, preassemble } from '../../analysis/assemble/preassemble.ts'
import { onFirstUse } from '../../analysis/bytes/kernel.ts'
import { compileRulebook } from '../../analysis/rules/rulebook.ts'
import type { UserRule } from '../../analysis/rules/user-rules.ts'
import { learnFormat } from '../../analysis/scan/learn/learn-format.ts'
import type { LineFormat } from '../../analysis/scan/line-format.ts'
import { surroundingBytes, type Surroundings } from '../../analysis/scan/rejoined-block.ts'
import { scanBlock, type ScannedBlock, transferablesOf } from '../../analysis/scan/scan.ts'
import { judgeTail, type TailVerdict } from '../../analysis/tail.ts'
import { rawBytes } from '../../text/block-text.ts'
import { type ByteRange, readRange } from '../../text/blocks.ts'
import { blockBuffer, type RangeInput } from '../../text/tasks.ts'
import { rememberingLast, type Task } from '../../workers/task.ts'

const rulebookOf = rememberingLast((userRules: UserRule[]) => compileRulebook(userRules))

export const learnTask: Task<{ fd: number; size: number; userRules: UserRule[] }, LineFormat> = {
  name: 'learn',
  priority: 'view',
  run: ({ fd, size, userRules }, heartbeat) =>
    learnFormat(size, (start, end) => readRange(fd, { start, end }), rulebookOf(userRules), heartbeat.running),
}

export const tailTask: Task<{ tail: Uint8Array; userRules: UserRule[] }, TailVerdict> = {
  name: 'tail',
  priority: 'view',
  run: ({ tail, userRules }, heartbeat) =>
    judgeTail(new TextDecoder().decode(tail), rulebookOf(userRules), heartbeat.running),
}

const surroundingsOf = (fd: number, { start, end }: ByteRange, bytes: number): Surroundings => ({
  before: readRange(fd, { start: Math.max(0, start - bytes), end: start }),
  after: readRange(fd, { start: end, end: end + bytes }),
})

export interface ScanOutput {
  scanned: ScannedBlock
  stretches: PreassembledStretch[]
}

export const scanTask: Task<RangeInput & { format: LineFormat; userRules: UserRule[] }, ScanOutput> = {
  name: 'scan',
  priority: 'analysis',
  run({ fd, range, format, userRules }, heartbeat) {
    const rulebook = rulebookOf(userRules)
    const bytes = rawBytes(fd, range, blockBuffer())
    const surroundings = format.hardWrap && surroundingsOf(fd, range, surroundingBytes(format.hardWrap))
    const scanned = scanBlock(bytes, rulebook, { format, surroundings, onUserRule: heartbeat.running })
    const lines = onFirstUse(() => bytes.toString().split('\n'))
    return { scanned, stretches: preassemble(scanned, rulebook, (index) => lines()[index] ?? '') }
  },
  transferablesOf: ({ scanned }) => transferablesOf(scanned),
}
