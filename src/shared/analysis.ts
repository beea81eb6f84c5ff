/** What analysis says about a log. Lines count from 1, as `grep -n` counts them. */
import type { Activity, FailureKind } from './failure-kind.ts'
import type { Place } from './places.ts'
import type { Silence } from './time.ts'

export type Outcome = 'failed' | 'succeeded' | 'unknown'
export type Severity = 'error' | 'warning'
export type Confidence = 'high' | 'medium' | 'low'

/** Both ends belong to the range. */
export interface LineRange {
  line: number
  endLine: number
}

/** Something that the log says, and where. */
export interface Quote {
  line: number
  text: string
}

/** In a job's verdict, the log that a line is in. One log's verdict leaves it out. */
export interface InJob {
  file?: string
}

export interface Consequence {
  line: number
  /** Who passed the failure on: `collect2`, `make[2]`. */
  tool: string
}

/** A suggestion of ours. It is never evidence. */
export interface Hint {
  id: string
  text: string
}

/** Consecutive lines of a source file. */
export interface Snippet {
  lines: Quote[]
  /** What the tool underlined, counted from the end of its line's indentation. */
  mark?: { start: number; end: number }
}

/** What a cause is, read from its lines once it has been chosen. */
export interface CauseIdentity {
  kind: FailureKind
  /** Equal for the same failure in another run, folder or rank. Opaque, and comparable within one version only. */
  signature: string
  activity: Activity
  /** The place in the user's own code. */
  source?: Place
  /** What the log quotes of `source`. */
  snippet?: Snippet
  /** The whole message, where the summary had to be cut. */
  uncutSummary?: string
}

export type Cause = FoundCause & CauseIdentity & CauseRanks

export interface CauseRanks {
  /** Every rank that printed it, in rising order. */
  ranks?: number[]
  /** The machine that it happened on, if there is only one. */
  host?: string
}

export interface FoundCause {
  /** The message itself. */
  line: number
  /** Where the message starts in the line as shown, from 0. */
  column: number
  /** The start of the context printed above the message: an include chain, a traceback. */
  startLine: number
  /** The end of the first diagnostic, with its snippet, notes and frames. */
  firstEndLine: number
  /** The end of the last repeat that follows it directly. */
  endLine: number
  count: number
  /** The first few repeats. */
  repeats: LineRange[]
  /** The first few distinct messages among them, where there are several. */
  messages?: Quote[]
  /** The first diagnostic of a rank or a stream, without prefixes and without the lines of others. Only if it has frames. */
  traceback?: Quote[]
  /** Backtraces of this failure that were printed apart from its message. */
  backtraces: LineRange[]
  tool: string
  rule: string
  summary: string
  confidence: Confidence
  /** The answer to "Why this line?", a sentence each. */
  reasons: string[]
  /** In the order of the log. */
  consequences: Consequence[]
  phase?: string
  stream?: string
  target?: Quote
  command?: Quote
  /** The innermost frame that lies in the user's own code. */
  userFrame?: Quote
  note?: Quote
  /** Earlier warnings that name the failing target. */
  related: Quote[]
  hints: Hint[]
}

/** One attempt inside a log: an appended rebuild, a requeue. */
export interface RunOutcome extends LineRange {
  outcome: Outcome
}

/** A line that may be the cause, with all that speaks for and against it. "No failure" has no line. */
export interface TracedCandidate {
  line?: number
  text: string
  /** The sum of each feature's value times its weight. */
  score: number
  features: { name: string; value: number; weight: number; says: string }[]
}

/** The last step or epoch that was printed, with its line. */
export interface Progress extends Quote, InJob {
  step?: number
  epoch?: number
  /** Of the steps; or of the epochs, if no step was printed. */
  total?: number
  totalEpochs?: number
  /** Where the counting began. */
  firstLine: number
  /** From the run's start to this line. */
  elapsedMs?: number
  /** The mean time from one printed step to the next. */
  intervalMs?: number
  /** The last that it saved, or began to save. */
  checkpoint?: Quote & InJob & { path?: string }
  /** Where the loss first became NaN. */
  nan?: Quote & InJob & { step?: number }
}

/** What a job was doing when its time ran out. */
export interface TimeLimit extends InJob {
  /** `hung`: it had stopped printing. `stalled`: it printed, but took no more steps. */
  state: 'hung' | 'stalled' | 'progressing'
  /** The last sign of work, and how long before the limit it came. */
  line: number
  idleMs: number
}

/**
 * `cause`: they printed the first cause. `failed`: another error of their own. `timed-out` and `stopped` only followed:
 * they waited for a peer in vain, or lost it or were killed. `no-error`: they printed none.
 */
export type RankRole = 'cause' | 'failed' | 'timed-out' | 'stopped' | 'no-error'

/** The ranks that ended in one way. */
export interface RankGroup extends InJob {
  role: RankRole
  /** In rising order. */
  ranks: number[]
  /** If they all ran on one. */
  host?: string
  /** Where the first of them says so. Ranks without an error have no line. */
  line?: number
  /** How long after the first cause, where the stamps tell and it is more than two clocks may differ by. */
  afterMs?: number
}

export interface Verdict {
  outcome: Outcome
  /** The first cause's summary, or what the log shows instead of a failure. */
  summary: string
  /** Best first; empty unless the build failed. */
  causes: Cause[]
  /** The line that declares success, or at which a cut-off log stops. */
  closingLine?: number
  /** Only if the outcome is `unknown`: the log stops after this error, and the tool that ran it has yet to report it. */
  unreportedError?: Quote
  /** Evidence that the log lacks and how to get it, a sentence each. */
  missing: string[]
  /** Paths of fuller logs that this one points to. */
  fullerLogs: (Quote & InJob)[]
  /** At least one. The verdict is the last one's. */
  runs: RunOutcome[]
  progress?: Progress
  /** The longest first. A log without timestamps has no list. */
  silences?: (Silence & InJob)[]
  /** Only if the first cause is a time limit, and the stamps tell. */
  timeLimit?: TimeLimit
  /** What became of each rank of a failed job. Those of the first cause come first. */
  rankGroups?: RankGroup[]
  /** How many ranks the job has: as many as it says, or else as print, if none is missing among them. */
  worldSize?: number
}

export type PhaseStatus = 'passed' | 'failed' | 'unfinished'

/** Phases come as a flat list in the order of their first lines, parents first. They nest and never overlap. */
export interface Phase extends LineRange {
  name: string
  depth: number
  status: PhaseStatus
  /** Both counts include those of nested phases. */
  warnings: number
  errors: number
  durationMs?: number
}

/** One fact about the environment. Names are unique within a log. */
export interface Fact {
  name: string
  value: string
  line: number
}

/** The lines of one of several interleaved processes. Other lines are in stream 0, which is not listed. */
export interface Stream {
  id: number
  name: string
  line: number
}

/** All the occurrences of one error or warning. */
export interface Group {
  key: number
  severity: Severity
  tool: string
  rule: string
  summary: string
  count: number
  /** The first occurrence. */
  line: number
}

/** What a line is. A line of a multi-line diagnostic has the kind of the whole. */
export const LineKind = {
  Plain: 0,
  Blank: 1,
  /** `[ 42%] Building…`, `Compiling libc`, a download bar. */
  Progress: 2,
  /** Routine bulk: echoed scripts, environment dumps, `ptxas info`, a line that repeats the one above. */
  Chatter: 3,
  Command: 4,
  Warning: 5,
  Error: 6,
  /** An error that repeats an earlier one. */
  Repeat: 7,
  Consequence: 8,
  /** A line of a backtrace. */
  Frame: 9,
} as const
export type LineKind = (typeof LineKind)[keyof typeof LineKind]

/** A line is stored as one byte: its kind under this mask, and the flags below. */
export const KIND_MASK = 0x0f
/** The line that carries a diagnostic's message. */
export const MESSAGE_FLAG = 0x10
/** The line continues the diagnostic or backtrace of the line above it in its stream. */
export const CONTINUES_FLAG = 0x20
/** The line is in a chain of template instantiations, before the last step. That one is usually the user's own code. */
export const INSTANTIATION_FLAG = 0x40
/** The line is in a list of overloads that a compiler tried, after the first. */
export const OVERLOAD_FLAG = 0x80
export const LIST_FLAGS = INSTANTIATION_FLAG | OVERLOAD_FLAG
