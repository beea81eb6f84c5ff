import { Assembler } from '../assemble/assembler.ts'
import { preassemble } from '../assemble/preassemble.ts'
import { describeGroup } from '../explain/describe.ts'
import { interpret } from '../interpret.ts'
import { compileRulebook } from '../rules/rulebook.ts'
import { learnFormatOf } from '../scan/learn/learn-format.ts'
import { scanBlock } from '../scan/scan.ts'

/** Runs all of analysis on a log held in memory. */
export function analyse(
  text,
  { linesPerBlock = 10_000, rulebook = compileRulebook(), printedByPassingRun, preassembles = true } = {},
) {
  const lines = text.replace(/\n$/, '').split('\n')
  const bytesOf = (from, to) => Buffer.from(lines.slice(Math.max(0, from), to).join('\n') + '\n')
  const format = learnFormatOf(bytesOf(0), rulebook)
  const assembler = new Assembler(rulebook)
  for (let first = 0; first < lines.length; first += linesPerBlock) {
    const end = first + linesPerBlock
    const surroundings = format.hardWrap && { before: bytesOf(first - 50, first), after: bytesOf(end, end + 50) }
    const block = scanBlock(bytesOf(first, end), rulebook, { format, surroundings })
    const rawLine = (index) => lines[first + index]
    assembler.add(block, rawLine, preassembles ? preassemble(block, rulebook, rawLine) : [])
  }
  assembler.finish()
  const log = { lineCount: lines.length, format, raw: (line) => lines[line - 1] }
  const findings = JSON.parse(JSON.stringify(assembler.findings()))
  const annotations = assembler.take(lines.length)

  const groups = new Map()
  const { offsets, keys, rules } = annotations.occurrences
  keys.forEach((key, at) => {
    const line = offsets[at] + 1
    if (!groups.has(key)) groups.set(key, { ...describeGroup(rulebook, rules[at], line, log), line, count: 0 })
    groups.get(key).count++
  })
  return {
    ...interpret(findings, rulebook, log, printedByPassingRun),
    format,
    findings,
    annotations,
    groups: [...groups.values()],
  }
}
