/** Puts a diagnostic into one readable line. */
import type { Group } from '../../../shared/analysis.ts'
import { compilerOf } from './compiler.ts'
import { rejoinCut } from '../assemble/hard-wrap.ts'
import { demangleAll } from './demangle.ts'
import type { LineReader } from '../scan/line-reader.ts'
import { linesFrom, LineLookup } from '../scan/line-lookup.ts'
import { fillTemplate, type Captures, type Role } from '../rules/rule.ts'
import type { ListedLineRule, Rulebook } from '../rules/rulebook.ts'

const LONGEST_SUMMARY = 300
const MOST_WRAPPED_LINES = 12
/** A wrapped line is nearly full; a shorter one ended because its author ended it. */
const FULL_LINE = 55
const BULLET = /^(?:[•*|-]|\d+:|what\(\):) +/
const AFTERTHOUGHT = /^(?:\d* +\| |\|$|note: |stack backtrace|At line|Call Stack|Working Directory: |at \S+:\d)/

export function describeGroup(
  rulebook: Rulebook,
  ruleIndex: number,
  line: number,
  log: LineReader,
): Pick<Group, 'severity' | 'tool' | 'rule' | 'summary'> {
  const rule = rulebook.lineRule(ruleIndex)
  const lookup = new LineLookup(rulebook, log)
  return {
    severity: rulebook.severityOf(ruleIndex),
    ...attribute(lookup, rule, line),
    summary: summarize(lookup, rule, [line], 1),
  }
}

/** The tool that printed a line. Many print a bare `error:`, which is rustc's only if a place follows. */
export function attribute(log: LineLookup, rule: ListedLineRule, line: number): Pick<Group, 'tool' | 'rule'> {
  const isUnconfirmed = rule.layout.below === 'place' && rule.fallback && !/^(?:-->|=)/.test(log.content(line + 1))
  if (isUnconfirmed) return { tool: 'generic', rule: `generic/${rule.id}` }
  return { tool: rule.tool === 'gcc' ? compilerOf(line, log) : rule.tool, rule: rule.fullId }
}

/** `lines` are those of the first few of `count` occurrences. */
export function summarize(log: LineLookup, rule: ListedLineRule, lines: number[], count: number): string {
  const [first = 0] = lines
  if (rule.layout.hardWrapped) {
    const text = rejoinCut(log, rule, first)
    return tidy(log.classify(text)?.captures.message ?? text)
  }
  if (typeof rule.summary === 'function')
    return tidy(
      rule.summary(
        lines.map((line) => capturesOf(log, rule, line)),
        count,
      ),
    )
  const captures = capturesOf(log, rule, first)
  const summary = fillTemplate(rule.summary ?? (rule.layout.below === 'message' ? '{below}' : '{message}'), captures)
  // A message that ends in a colon goes on below.
  const rest = summary.endsWith(':') ? messageBelow(log, first) : ''
  return tidy(`${summary || log.content(first)} ${rest}`)
}

function capturesOf(log: LineLookup, rule: ListedLineRule, line: number): Captures {
  const captures = log.captures(rule, line)
  return rule.layout.below === 'message' ? { ...captures, below: messageBelow(log, line) } : captures
}

/** The first sentence or so of the paragraph under a header, with the tool's word wrapping undone. */
function messageBelow(log: LineLookup, header: number): string {
  let message = ''
  for (const line of linesFrom(header + 1, header + MOST_WRAPPED_LINES)) {
    if (log.isFurtherPiece(line)) continue
    const text = log.content(line)
    const isAwaited = message === '' || message.endsWith(':')
    if (text === '' && isAwaited) continue
    if (text === '' || AFTERTHOUGHT.test(text) || (BULLET.test(text) && !isAwaited)) break
    if (isAnotherMessage(log.roleOf(line), isAwaited)) break
    message += `${message && ' '}${text.replace(BULLET, '')}`
    if (!text.endsWith(':') && (text.length < FULL_LINE || text.endsWith('.'))) break
  }
  return message.replace(/\. {2}.*|:$/, '')
}

function isAnotherMessage(role: Role | undefined, isAwaited: boolean): boolean {
  return role === 'command' || role === 'consequence' || (!isAwaited && (role === 'error' || role === 'fatal'))
}

/** Symbols demangled, template arguments and store hashes elided, and cut to a length that a card can hold. */
export function tidy(text: string): string {
  const short = withoutFlagLink(collapseTemplateArguments(demangleAll(text.slice(0, 8 * LONGEST_SUMMARY))))
    .replace(/(?<=\/nix\/store\/)[a-z0-9]{32}/g, '…')
    .replace(/\s+/g, ' ')
    .trim()
  return short.length > LONGEST_SUMMARY ? `${short.slice(0, LONGEST_SUMMARY - 1)}…` : short
}

/** `[with T = float; int N = 4]` becomes `[with …]`, whatever brackets it holds. */
function collapseTemplateArguments(text: string): string {
  const start = text.indexOf('[with ')
  if (start < 0) return text
  let end = start + 1
  for (let depth = 1; depth > 0 && end < text.length; end++) depth += text[end] === '[' ? 1 : text[end] === ']' ? -1 : 0
  return `${text.slice(0, start)}[with …]${collapseTemplateArguments(text.slice(end))}`
}

/** Nix leaves the address of gcc's link to its manual glued to the flag. */
export const withoutFlagLink = (text: string): string => text.replace(/8;;\S*(-W[\w=+-]+)8;;/, '$1')
