import type { ListedLineRule, ListedRule } from './listed-rule.ts'
import type { Layout, Role } from './rule.ts'

/**
 * What scan and assemble need of a rule. Rules as declared come in hundreds of shapes, which makes every property
 * a slow lookup; these all have one.
 */
export interface Traits extends Pick<Layout, 'body' | 'below'> {
  index: number
  pattern: RegExp
  /** None for a rule that only notices a phase, a fact or a pointer. */
  role: Role | undefined
  /** -1 for a built-in rule. */
  userIndex: number
  /** Into the rulebook's tools; -1 for a wording that any tool may use. */
  toolIndex: number
  /** Whether scan needs what the pattern captures. */
  captures: boolean
  /** Of the states of a redrawn line, the weightiest speaks for it, and among equals the last. */
  weight: number
  /** Its line may become a clue, or change how a later one is recorded. */
  bearsOnClues: boolean
  opens: string | undefined
  gap: number
  encloses: boolean
  oneCause: boolean
  leads: boolean
  goesOn: boolean
  passesStream: boolean
  routine: boolean
  /** The line shows the build getting on. What a script or a user types after a failure does not. */
  advances: boolean
  onlyIntroduced: boolean
  snippetAbove: boolean
  chains: boolean
  exits: boolean
  outermost: boolean
  instantiates: boolean
  overload: boolean
  endsIn: Traits | undefined
}

const WEIGHTS: Partial<Record<Role, number>> = {
  fatal: 6,
  test: 5,
  consequence: 4,
  error: 3,
  warning: 2,
  success: 2,
  excuse: 2,
  sign: 1,
}

const ROLES_WITHOUT_CLUES: unknown[] = [
  'progress',
  'command',
  'chatter',
  'warning',
  'context',
  'detail',
  'ignore',
] satisfies Role[]

export function traitsOf(listed: ListedRule, all: readonly ListedRule[], tools: readonly string[]): Traits {
  const rule: Partial<ListedLineRule> = listed.type === 'line' ? listed : {}
  const layout = rule.layout ?? {}
  const weight = (rule.role && WEIGHTS[rule.role]) ?? 0
  const ending =
    layout.endsIn && all.find(({ type, tool, id }) => type === 'line' && tool === listed.tool && id === layout.endsIn)
  return {
    index: listed.index,
    pattern: listed.pattern,
    role: rule.role,
    userIndex: listed.userIndex ?? -1,
    toolIndex: rule.fallback || rule.role === 'ignore' ? -1 : tools.indexOf(listed.tool),
    captures: listed.type !== 'line' || weight > 0 || rule.role === 'frame' || layout.snippetAbove === true,
    weight,
    bearsOnClues:
      !ROLES_WITHOUT_CLUES.includes(rule.role) ||
      Boolean(ending || rule.chains || rule.passesStream || layout.onlyIntroduced),
    body: layout.body,
    below: layout.below,
    opens: rule.opens,
    gap: layout.gap ?? 1,
    encloses: layout.encloses ?? false,
    oneCause: rule.oneCause ?? false,
    leads: layout.leads ?? false,
    goesOn: rule.goesOn ?? false,
    routine: rule.routine ?? false,
    passesStream: rule.passesStream ?? false,
    advances: rule.role === 'progress' || (rule.role === 'command' && listed.tool !== 'system'),
    onlyIntroduced: layout.onlyIntroduced ?? false,
    snippetAbove: layout.snippetAbove ?? false,
    outermost: rule.outermost ?? false,
    exits: rule.exits ?? false,
    chains: rule.chains ?? false,
    instantiates: rule.instantiates ?? false,
    overload: rule.overload ?? false,
    endsIn: ending ? traitsOf(ending, all, tools) : undefined,
  }
}
