/** Finds where a build tool was started again after it failed, as in `make >> build.log`. */
import type { PossibleRestart } from '../assemble/possible-restarts.ts'
import { fileOf } from '../rules/keys.ts'
import { linesFrom, type LineLookup } from '../scan/line-lookup.ts'
import { endsStep, isReport, type RuledClue, type Run } from './run.ts'

/** How many lines are searched for a command, and how many of the last failures are looked at. */
const REACH = 100
const MOST_CLUES = 500
/** Many directories have a target of such a name. */
const PHONY = /^(?:all|install|check|test|clean|build|default)\b[\w-]*$/

/** What has failed in a run so far. */
interface Failed {
  targets: Set<string>
  commands: Set<string>
}

export function rebuildsIn({ clues, stepStarts, endWork, endLine, log }: Run): PossibleRestart[] {
  // A driver's retry is part of its run.
  if (stepStarts.length > 0 || clues.some(endsStep) || !clues.some(({ rule }) => rule.lastWord)) return []
  const failures = clues
    .filter((clue) => clue.stream === 0 && (clue.rule.role === 'fatal' || (isReport(clue) && !clue.rule.unconfirmed)))
    .slice(-MOST_CLUES)
  const rebuilds: PossibleRestart[] = []
  let failed: Failed = { targets: new Set(), commands: new Set() }
  for (const [at, clue] of failures.entries()) {
    const { target, command } = subjectOf(clue, log)
    if (target) failed.targets.add(target)
    if (command) failed.commands.add(command)
    if (!clue.rule.lastWord) continue

    // Under `make -k` other targets come next, so only what comes before the next report counts.
    const next = failures.slice(at + 1).find(isReport)
    const lines = linesFrom(clue.endLine + 1, Math.min(next?.line ?? endLine, clue.endLine + REACH))
    const failsAgain = next !== undefined && failed.targets.has(subjectOf(next, log).target ?? '')
    const repeat = lines.find((line) => repeatsFailedWork(line, failed, log))
    if (!failsAgain && !repeat) continue
    // Under `make -k` the failed run goes on with other targets, and ends by naming those that it gave up.
    const end = lines.findLast((line) => line < (repeat ?? 0) && isAsideOf(clue.rule.tool, line, log)) ?? clue.endLine
    const line = lines.find((at) => at > end && !isAfterword(at, log)) ?? end + 1
    rebuilds.push({ line, position: clue.position, work: endWork.with(0, clue.work) })
    failed = { targets: new Set(), commands: new Set() }
  }
  return rebuilds
}

/** The target that a report names, or the command that compiled the file of an error. */
function subjectOf({ rule, line, startLine }: RuledClue, log: LineLookup): { target?: string; command?: string } {
  const { target, place } = log.captures(rule, line)
  if (!place) return { target: target && !PHONY.test(target) ? target : undefined }
  const above = linesFrom(startLine - 1, Math.max(1, startLine - REACH), -1)
  const command = above.find((at) => wordsOf(at, log).includes(fileOf(place)) && isWork(at, log))
  return { command: command === undefined ? undefined : log.content(command) }
}

function repeatsFailedWork(line: number, { targets, commands }: Failed, log: LineLookup): boolean {
  return (commands.has(log.content(line)) || wordsOf(line, log).some((word) => targets.has(word))) && isWork(line, log)
}

function isAsideOf(tool: string, line: number, log: LineLookup): boolean {
  const rule = log.classify(log.content(line))?.rule
  return rule?.tool === tool && rule.role === 'ignore'
}

const wordsOf = (line: number, log: LineLookup): string[] => log.content(line).split(' ')
const isWork = (line: number, log: LineLookup): boolean => ['progress', 'command'].includes(log.roleOf(line) ?? '')
const isAfterword = (line: number, log: LineLookup): boolean => ['ignore', 'chatter'].includes(log.roleOf(line) ?? '')
