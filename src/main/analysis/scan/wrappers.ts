/**
 * The prefixes of well-known CI systems and build drivers. They are peeled even off a single line, which is too little to
 * learn from. None may tell one digit from another, since scan's memo does not.
 */
import { onFirstUse } from '../bytes/kernel.ts'
import { filterOf } from '../rules/filter.ts'
import { HeadMatcher } from '../rules/head-matcher.ts'

const DATE = String.raw`\d{4}[-/]\d\d[-/]\d\d`
const CLOCK = String.raw`\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z| ?[+-]\d\d:?\d\d)?`
const PROMPTS = 'julia|pkg|shell|help|irb|ghci|Prelude|sqlite|mysql|scala|iex|gdb'
const COMPILER_OUTPUT = String.raw` *(?:In file included |from [^ ]+:\d|inlined from |\d* *\||[^ :]+(?<!\.px[di]|\.pyx)(?::\d+:|: (?:In |At |(?:fatal )?error)|\(\d+\): )|nvcc |ptxas |compilation terminated)`

/** What follows the number of a Rust or Ruby backtrace's frame. */
const FRAME = String.raw` *\dx|<|[\w&]+(?:\[\w+\])?::|from |(?:_\w+|rust_\w+|main)$`
const BUILD_SCRIPT = String.raw`[a-z][\w-]* \d+\.\d+\.\d+[\w.+-]*`

/** Scan sees a line as Latin-1 bytes, and the view as text. */
export const decodedOrNot = (text: string): string => `(?:${text}|${Buffer.from(text).toString('latin1')})`

/** Prefixes that say nothing about the line. Each takes at most one space with it: the rest is indentation. */
const PREFIXES = [
  `${DATE}[T ]${CLOCK}(?: \\d\\d[OE][+ ]| (?:INFO|WARN) |: | |$)`, // GitHub Actions, GitLab, loggers
  `\\[(?:\\w+ )?(?:${DATE}[-T ])?${CLOCK}\\](?::? |$)`, // Jenkins, Taskcluster
  `${CLOCK}(?: +(?:INFO|WARNING|ERROR|FATAL) -(?:  ?|$)| |$)`, // mozharness, `ts`
  String.raw`[A-Z][a-z]{2} [ \d]\d ${CLOCK} (?:\S+ [\w.-]+(?:\[\d+\])?: )?`, // syslog
  String.raw`\[ *\d+\.\d{6}\] `, // dmesg
  String.raw`\[ *\d+s\](?: |$)`, // Open Build Service
  String.raw`\d+:\d\d\.\d\d(?: |$)`, // mach
  String.raw`\d+\.\d\d\.\d{3}\.\d{3} [IWED] `, // llama.cpp
  String.raw`(?:DEBUG|INFO) \w+\.py:\d+:(?:  ?|$)`, // mock
  String.raw`\[(?:INFO|info|exec|javac|junit|stderr|stdout)\](?: |$)`, // Maven, sbt, Ant, uv
  String.raw`npm (?:ERR!|error)(?: |$)(?=.*(?:: (?:fatal )?error|\*\*\* |gyp ERR!|: not found|\d \|))`, // a script's output
  String.raw`>(?: |$)`, // Nix's last log lines, a Markdown quote
  String.raw`ERROR \d\d-\d\d ${CLOCK} \[?\w+\.py:\d+\](?: |$)`, // vLLM, before each line of a traceback
  String.raw`cargo::?warning=`,
  String.raw`warning: (?:[\w-]+@[^ ]+: )?(?=${COMPILER_OUTPUT})`, // cargo, relaying a build script's compiler
  String.raw`\d+\.\d{1,3} (?=\D)(?![kMG]i?B|s\b|sec|ms\b)`, // BuildKit's replay of a failed step
  String.raw`${decodedOrNot('│')}(?: |$)(?!.*${decodedOrNot('│')})`, // Julia's log records, but no row of a table
  decodedOrNot('\uFEFF'), // a byte order mark
]

/** Prefixes that name a stream, in their one group. */
const STREAM_PREFIXES = [
  String.raw`(#\d+) (?:\d+\.\d+(?: |$)|(?=\[|DONE |CACHED|CANCELED|ERROR|\.\.\.|sha256:|[a-z]+ing |resolve ))`, // BuildKit
  String.raw`(?!(?:${PROMPTS})>)([a-zA-Z][\w.+-]*[\w+])(?: {2,40})?>(?: |$)`, // Nix -L, stack
  String.raw`(\d{1,4})(?::\d+)?>(?!>)`, // MSBuild
  String.raw`\[((?:rank|default)\d+)\]: ?`, // torchrun
  String.raw`\[(\d+,\d+)\]<std(?:out|err)>: ?`, // mpirun --tag-output
  String.raw`\(([A-Za-z][\w. ]* pid=\d+)[^)]{0,40}\) `, // Ray, vLLM
  String.raw`([a-z][\w.-]*[-_]\d+) +\| `, // Docker Compose
  String.raw`(?=\d)(?<!^ |\s\s|\t)(\d{1,4}):(?: (?!${FRAME})|$)`, // ctest -V, srun --label
  String.raw`\[(${BUILD_SCRIPT})\](?: |$)`, // cargo -vv
]

export const KNOWN_PREFIXES = [...PREFIXES, ...STREAM_PREFIXES].map((source) => new RegExp(source, 'y'))
const heads = onFirstUse(() => new HeadMatcher(KNOWN_PREFIXES.map((pattern) => filterOf(pattern).head)))
const BUILD_SCRIPT_STREAM = new RegExp(`(?:^| )${BUILD_SCRIPT}$`)

/** Whether a stream is a build script's output, which cargo prints again if the script fails. */
export const isBuildScript = (stream: string): boolean => BUILD_SCRIPT_STREAM.test(stream)

export interface KnownPrefix {
  end: number
  /** Empty if it names none. */
  stream: string
}

export function knownPrefixAt(line: string, start: number): KnownPrefix | undefined {
  for (const index of heads().patternsAt(line, start)) {
    const pattern = KNOWN_PREFIXES[index]!
    pattern.lastIndex = start
    const stream = index < PREFIXES.length ? (pattern.test(line) ? '' : undefined) : pattern.exec(line)?.[1]
    if (stream !== undefined) return { end: pattern.lastIndex, stream }
  }
  return undefined
}
