/** What the command above an error shows of it: that it was allowed to fail, or that a build tool ran it. */
import { fileOf } from '../rules/keys.ts'
import { linesFrom } from '../scan/line-lookup.ts'
import type { RuledClue, Run } from './run.ts'

/** In lines: how far above an error its command may be, and the command that started its sub-make. */
const REACH = { command: 10, subMake: 200 }
/** `|| true` or `|| echo "no GPU"`, with nothing after it that could still fail the command. */
const OR_CARRY_ON = /\|\| *(?:true|:|echo (?![^;&|]*(?:fail|error|fatal))[^;&|]*)$/i
const SUB_MAKE = /^g?make\[\d+\]: (?<edge>Entering|Leaving) directory/

export function wasAllowedToFail(clue: RuledClue, run: Run): boolean {
  const commands = [commandOf(clue, run), ...subMakeCommandsAround(clue, run)]
  return commands.some((command) => command !== undefined && OR_CARRY_ON.test(command))
}

/**
 * A shell puts `+` or a prompt before a command. A build tool prints it bare, and reports its failure. So may someone
 * who pastes one command with its output, so it takes a build too.
 */
export function wasRunByBuildTool(clue: RuledClue, run: Run): boolean {
  if (clue.work === 0 && !('make' in run.tools)) return false
  const program = programOf(clue, run)
  return program !== undefined && commandOf(clue, run)?.startsWith(`${program} `) === true
}

/** By custom, a Unix program puts its name before a complaint. */
const programOf = ({ line }: RuledClue, run: Run): string | undefined =>
  /^[a-z][\w.+-]*(?=: )/.exec(run.log.content(line))?.[0]

/** The nearest line above that has the error's file or program among its words. */
function commandOf(clue: RuledClue, run: Run): string | undefined {
  const { place } = run.log.captures(clue.rule, clue.line)
  const subject = place ? fileOf(place) : programOf(clue, run)
  return subject && linesAbove(clue, REACH.command, run).findLast((content) => content.split(' ').includes(subject))
}

function subMakeCommandsAround(clue: RuledClue, run: Run): string[] {
  if (!('make' in run.tools)) return []
  const above = linesAbove(clue, REACH.subMake, run)
  const commands: string[] = []
  for (const [at, content] of above.entries()) {
    const edge = SUB_MAKE.exec(content)?.groups?.edge
    if (edge === 'Entering') commands.push(above[at - 1] ?? '')
    if (edge === 'Leaving') commands.pop()
  }
  return commands.filter((command) => command.includes('make '))
}

const linesAbove = ({ startLine }: RuledClue, reach: number, run: Run): string[] =>
  linesFrom(Math.max(run.line, startLine - reach), startLine - 1).map((line) => run.log.content(line))
