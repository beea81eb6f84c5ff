import type { Severity } from '../../../shared/analysis.ts'
import { Gate } from './gate.ts'
import { extendKey } from './keys.ts'
import { ClassificationMemo } from './classification-memo.ts'
import type { Listed, ListedLineRule, ListedMilestoneRule, ListedRule } from './listed-rule.ts'
import type { Role, Toolchain } from './rule.ts'
import { TOOLCHAINS } from './toolchains/index.ts'
import { traitsOf, type Traits } from './traits.ts'
import { toolchainOf, type UserRule } from './user-rules.ts'

export type { ListedFactRule, ListedLineRule, ListedMilestoneRule, ListedPhaseRule, ListedRule } from './listed-rule.ts'

/** Quoted source and echoed commands may say anything, so their rules go first. Progress may have an error glued on. */
const EARLY_ROLES: readonly Role[] = ['ignore', 'command', 'chatter', 'detail', 'frame', 'excuse']

/** Every rule in force, in the order in which they are tried. */
export class Rulebook {
  readonly rules: readonly ListedRule[]
  readonly tools: readonly string[]
  /** By a rule's index. */
  readonly traits: readonly (Traits | undefined)[]
  /** Of the user's rules. The built-in ones change only with the code. */
  readonly version: string
  readonly hasUserRules: boolean
  #gate: Gate | undefined
  #memo: ClassificationMemo | undefined

  constructor(builtIn: readonly Toolchain[], userRules: readonly UserRule[]) {
    const all = [
      ...userRules.flatMap((rule, userIndex) => rulesOf(toolchainOf(rule), userIndex)),
      ...builtIn.flatMap((toolchain) => rulesOf(toolchain, undefined)),
    ]
    this.rules = all.toSorted((a, b) => turnOf(a) - turnOf(b)).map((rule, at) => ({ ...rule, index: at + 1 }))
    this.tools = [...new Set(this.rules.map(({ tool }) => tool))]
    this.traits = [undefined, ...this.rules.map((rule) => traitsOf(rule, this.rules, this.tools))]
    this.hasUserRules = userRules.length > 0
    this.version = extendKey(0, JSON.stringify(userRules)).toString(36)
  }

  /** Built on first use: reopening an indexed log may never need it. */
  get gate(): Gate {
    return (this.#gate ??= new Gate(this.rules.map(({ pattern }) => pattern)))
  }

  /** What these rules made of the texts that this thread scanned last. */
  get memo(): ClassificationMemo {
    return (this.#memo ??= new ClassificationMemo())
  }

  at(index: number): ListedRule {
    const rule = this.rules[index - 1]
    if (!rule) throw new RangeError(`There is no rule ${index}`)
    return rule
  }

  lineRule(index: number): ListedLineRule {
    const rule = this.at(index)
    if (rule.type !== 'line') throw new RangeError(`${rule.fullId} does not classify lines`)
    return rule
  }

  milestoneRule(index: number): ListedMilestoneRule {
    const rule = this.at(index)
    if (rule.type !== 'milestone') throw new RangeError(`${rule.fullId} is no milestone`)
    return rule
  }

  severityOf(index: number): Severity {
    return this.traits[index]?.role === 'warning' ? 'warning' : 'error'
  }
}

let builtInOnly: Rulebook | undefined

export function compileRulebook(userRules: readonly UserRule[] = []): Rulebook {
  return userRules.length > 0 ? new Rulebook(TOOLCHAINS, userRules) : (builtInOnly ??= new Rulebook(TOOLCHAINS, []))
}

function rulesOf(toolchain: Toolchain, userIndex: number | undefined): ListedRule[] {
  const { tool, rules = [], phases = [], facts = [], pointers = [], milestones = [], ranks = [] } = toolchain
  const listed = (id: string): Listed => ({ index: 0, tool, fullId: `${tool}/${id}`, userIndex })
  return [
    ...rules.map((rule) => ({ type: 'line' as const, layout: {}, ...rule, ...listed(rule.id) })),
    ...phases.map((rule) => ({ type: 'phase' as const, ...rule, ...listed(rule.id) })),
    ...facts.map((rule) => ({ type: 'fact' as const, ...rule, ...listed(rule.id) })),
    ...pointers.map((rule) => ({ type: 'pointer' as const, ...rule, ...listed(rule.id) })),
    ...ranks.map((rule) => ({ type: 'rank' as const, ...rule, ...listed(rule.id) })),
    ...milestones.map((rule) => ({ type: 'milestone' as const, ...rule, ...listed(rule.id) })),
  ]
}

/** The first line rule that matches ends the search, so all that only take notes come before them. */
function turnOf(rule: ListedRule): number {
  if (rule.type !== 'line') return 0
  if (rule.userIndex !== undefined) return 1
  if (rule.fallback) return 5
  if (rule.role === 'progress') return 4
  return EARLY_ROLES.includes(rule.role) || rule.layout.hardWrapped ? 2 : 3
}
