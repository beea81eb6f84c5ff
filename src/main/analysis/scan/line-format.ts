/** What was learned of how a log's lines are wrapped. It is plain data, so that it can be stored and sent to a worker. */
export interface LineFormat {
  prefixes: LearnedPrefix[]
  /** Those that stand inside the messages of records. */
  messagePrefixes?: LearnedPrefix[]
  recordFields?: RecordFields
  /** The log relays other programs' output as errors or warnings, so a line's level says nothing about it. */
  ignoresLevels?: true
  /** The log is a notebook, and the text of its cells' outputs is indented at least this far. */
  notebookIndent?: number
  hardWrap?: HardWrap
}

/** The paths of the fields that hold a record's message and level, where a logger has names of its own for them. */
export interface RecordFields {
  message: string
  level?: string
}

export interface LearnedPrefix {
  /** A regular expression that fits undecoded bytes as well as text. */
  pattern: string
  /** The pattern's groups that name the line's stream, and those that name its phase. */
  streamGroups: number[]
  phaseGroups: number[]
  /** Spaces that pad the prefix to this many columns belong to it. Any further ones are indentation. */
  width: number
  /** It may hold a logger's level. */
  hasLevel: boolean
  /** It says when the line was printed. */
  hasStamp: boolean
}

/** How lines that were too long were broken: by a tool or a terminal, or into a container runtime's partial records. */
export type HardWrap = FixedWidth | 'partial-records'

export interface FixedWidth {
  width: number
  /** Between words, and not wherever the width was reached. */
  atSpaces: boolean
  /** The prefixes were added afterwards, so each piece has its own, which does not count towards the width. */
  underPrefixes: boolean
}

export const PLAIN_FORMAT: LineFormat = { prefixes: [] }
