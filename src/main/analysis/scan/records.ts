/** Reads a line of JSON or logfmt as the text that its program would otherwise have printed. */
import { levelOf, type Level } from './levels.ts'
import type { RecordFields } from './line-format.ts'

export interface LogRecord {
  /** It may hold many lines, and escapes. */
  text: string
  level?: Level
  stream?: string
  stamp?: string
}

type Fields = Partial<Record<string, unknown>>

const NIX_EVENT = '@nix '
const RECORD_START = /(?:@nix )?\{ ?"/y
const LOGFMT_START = /(?:t|ts|time|timestamp|level|lvl|msg)=/y
const LOGFMT_FIELD = /([\w.@/-]+)=("(?:[^"\\]|\\.)*"|[^\s"]*)(?:\s+|$)/gy

// Names are compared in lower case, and without a leading @ or _.
const MESSAGE_NAMES = ['rendered', 'message', 'msg', 'log', 'output', 'textpayload', 'event', 'text', 'body', 'm']
const LEVEL_NAMES = ['level', 'levelname', 'severity', 'severitytext', 'log.level', 'loglevel', 'lvl', 'l']
const ERROR_NAMES = ['error', 'err', 'exception', 'exc_info', 'traceback', 'stack', 'stacktrace', 'stack_trace', 'x']
const COUNTER_NAMES = ['step', 'global_step', 'iter', 'iteration', 'epoch']
const STAMP_NAMES = ['time', 'timestamp', 'ts', 'asctime', 't', 'realtime_timestamp']
/** Loggers that keep a record's own fields one level down. */
const PAYLOAD_NAMES = ['fields', 'jsonpayload', 'record', 'data']
/** Text rather than a name, a number or a date. */
export const WORDS = /[a-z]{2}.*\s|\s.*[a-z]{2}/i

export function startsRecord(line: string, start: number): boolean {
  const first = line[start]
  const isJson = first === '{' || first === '@'
  if (!isJson && first !== 't' && first !== 'l' && first !== 'm') return false
  const pattern = isJson ? RECORD_START : LOGFMT_START
  pattern.lastIndex = start
  return pattern.test(line)
}

/** Nothing if the text is no record, or only a row of metrics. */
export function recordOf(content: string, learned?: RecordFields): LogRecord | undefined {
  if (!startsRecord(content, 0)) return undefined
  if (/^\w/.test(content)) return fromLogfmt(content)
  const isNix = content.startsWith(NIX_EVENT)
  const object = parsed(isNix ? content.slice(NIX_EVENT.length) : content)
  if (!isFields(object)) return undefined
  if (isNix) return fromNix(object)
  if (Array.isArray(object.cells)) return { text: outputsOf(object.cells) }
  const record = fromCargo(object) ?? fromLogger(object, learned)
  // A trainer's row of metrics has no message, and reads well as it is.
  return record.text === '' && COUNTER_NAMES.some((name) => typeof object[name] === 'number') ? undefined : record
}

/** A record's strings by their paths, unless the name of its message is a usual one. */
export function unnamedStringsOf(content: string): Map<string, string> | undefined {
  const object = content[0] === '{' && startsRecord(content, 0) ? parsed(content) : undefined
  if (!isFields(object) || fromCargo(object) || Array.isArray(object.cells)) return undefined
  const strings = stringsByPath(object)
  const isNamed = [...strings.keys()].some((path) => MESSAGE_NAMES.includes(usualName(path.split('\n').at(-1) ?? '')))
  return isNamed ? undefined : strings
}

/** Two levels deep. A line feed parts the names, since a name may hold dots. */
function stringsByPath(object: Fields): Map<string, string> {
  const entries = Object.entries(object).flatMap(([name, value]): [string, unknown][] =>
    isFields(value) ? Object.entries(value).map(([inner, text]) => [`${name}\n${inner}`, text]) : [[name, value]],
  )
  return new Map(entries.filter((entry): entry is [string, string] => typeof entry[1] === 'string'))
}

const usualName = (name: string): string => name.toLowerCase().replace(/^[@_]+/, '')

/** A record's line with another message. `rendered` is the name that is looked for first. */
export function withMessage(content: string, text: string): string {
  if (/^\w/.test(content)) return `${content.trimEnd()} rendered=${JSON.stringify(text)}`
  const object = parsed(content)
  return isFields(object) ? JSON.stringify({ ...object, rendered: text }) : content
}

/** A line of a notebook's outputs is a string in an array, or the whole of an output's `text`. The rest says nothing. */
export function notebookRecordOf(content: string, indent: number, outputIndent: number): LogRecord {
  const [, name, literal = ''] = /^("text": )?(".*"),?\s*$/.exec(content) ?? []
  const text = name || indent >= outputIndent ? parsed(literal) : undefined
  return { text: typeof text === 'string' ? text : '' }
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json)
  } catch {
    return undefined
  }
}

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
const objectsIn = (value: unknown): Fields[] => (Array.isArray(value) ? value.filter(isFields) : [])
const stringsIn = (value: unknown): string[] => [value].flat().filter((item) => typeof item === 'string')

function outputsOf(cells: unknown): string {
  return objectsIn(cells)
    .flatMap((cell) => objectsIn(cell.outputs))
    .map(({ text, traceback }) => stringsIn(text).join('') + stringsIn(traceback).join('\n'))
    .join('\n')
}

/** `level=error msg="no input"`. Fields without a message are a row of metrics, and read well as they are. */
function fromLogfmt(content: string): LogRecord | undefined {
  const matches = [...content.matchAll(LOGFMT_FIELD)]
  if (matches.reduce((length, [field]) => length + field.length, 0) < content.length) return undefined
  const fields: Fields = Object.fromEntries(
    matches.map(([, name = '', value = '']) => [
      name,
      value[0] === '"' ? (parsed(value) ?? value.slice(1, -1)) : value,
    ]),
  )
  return MESSAGE_NAMES.some((name) => name in fields) ? fromLogger(fields) : undefined
}

function fromLogger(object: Fields, learned?: RecordFields): LogRecord {
  const fields = new Map(Object.entries(object).map(([name, value]) => [usualName(name), value]))
  const strings = learned && stringsByPath(object)
  const at = (path: string | undefined): string | undefined => (path === undefined ? undefined : strings?.get(path))
  const named = (names: string[]): unknown[] => names.map((name) => fields.get(name))
  const [inner] = named([...MESSAGE_NAMES, ...PAYLOAD_NAMES])
    .filter(isFields)
    .map((payload) => fromLogger(payload))
  const levelName = named(LEVEL_NAMES).find((value) => value !== undefined) ?? at(learned?.level)
  const level = levelOf(levelName) ?? inner?.level
  const message =
    named(MESSAGE_NAMES).find((value) => typeof value === 'string') ??
    at(learned?.message) ??
    (inner?.text || undefined)
  // A record that is content with itself may still carry the error that it dealt with.
  const errors = level || levelName === undefined ? named(ERROR_NAMES).map(errorText).filter(Boolean) : []
  const rank = fields.get('rank')
  const stream = typeof rank === 'number' ? `rank${rank}` : undefined
  const stamp = named(STAMP_NAMES)
    .find((value) => typeof value === 'string' || typeof value === 'number')
    ?.toString()
  if (message === undefined && errors.length > 0) return { text: errors.join('\n'), level, stream, stamp }
  const text = errors.reduce(withError, message ?? longestText([...fields.values()]))
  return { text, level, stream, stamp }
}

function errorText(error: unknown): string {
  if (Array.isArray(error)) return error.map(errorText).filter(Boolean).join('\n')
  if (!isFields(error)) return typeof error === 'string' ? error : ''
  // structlog's
  const raised = typeof error.exc_type === 'string' && stringsIn([error.exc_type, error.exc_value]).join(': ')
  return stringsIn([error.stack, error.stack_trace, error.message, raised])[0] ?? ''
}

const withError = (message: string, error: string): string =>
  message.includes(error) ? message : `${message.trimEnd()}${error.includes('\n') ? '\n' : ': '}${error}`

/** The message of a logger whose names for its fields are its own. */
function longestText(values: unknown[]): string {
  const nested = objectsIn(values).flatMap((fields) => Object.values(fields))
  const texts = stringsIn([...values, ...nested]).filter((text) => WORDS.test(text))
  return texts.reduce((longest, text) => (text.length > longest.length ? text : longest), '')
}

/** `--message-format=json` */
function fromCargo({ reason, success, message }: Fields): LogRecord | undefined {
  if (reason === 'build-finished')
    return { text: success ? 'Finished all target(s) in the build' : 'error: build failed' }
  if (reason === 'compiler-message' && isFields(message)) return { text: stringsIn(message.rendered).join('') }
  return reason === 'compiler-artifact' || reason === 'build-script-executed' ? { text: '' } : undefined
}

const NIX_LOG_LINE = 101
const NIX_SET_PHASE = 104
const NIX_BUILD = 105

/** `--log-format internal-json`. An event without text is left to the rules. */
function fromNix(event: Fields): LogRecord | undefined {
  const text = nixTextOf(event)
  if (typeof text !== 'string') return undefined
  return { text, stream: typeof event.id === 'number' ? `nix ${event.id}` : '' }
}

function nixTextOf({ action, type, fields, msg, text }: Fields): unknown {
  const field: unknown = Array.isArray(fields) ? fields[0] : undefined
  if (action === 'msg') return msg
  if (action === 'start' && type === NIX_BUILD) return text
  if (action === 'result' && type === NIX_SET_PHASE) return `Running phase: ${String(field)}`
  return action === 'result' && type === NIX_LOG_LINE ? field : undefined
}
