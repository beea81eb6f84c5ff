import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Severity } from '../../shared/analysis.ts'
import type { GroupTally, Occurrences } from './packing.ts'
import { orderBy, type SortKeyOf, TallySorter } from './tally-sorter.ts'

/** Of each severity. Real logs have a few thousand; a `Map` of a million would take 190 MB. */
const RESIDENT_GROUPS = 50_000
const TALLIES_PER_TURN = 8192

export interface Totals {
  /** Occurrences. */
  errors: number
  warnings: number
  errorGroups: number
  warningGroups: number
}

export const NO_TOTALS: Totals = { errors: 0, warnings: 0, errorGroups: 0, warningGroups: 0 }

const FIELDS = {
  error: { occurrences: 'errors', groups: 'errorGroups' },
  warning: { occurrences: 'warnings', groups: 'warningGroups' },
} as const

/** The occurrences of some lines, and the first of those lines. */
export interface PlacedOccurrences {
  occurrences: Occurrences
  firstLine: number
}

type SeverityOf = (rule: number) => Severity

/** One for each key, in the order of their first lines. */
export function talliesOf(all: PlacedOccurrences[]): GroupTally[] {
  const tallies = new Map<number, GroupTally>()
  for (const { occurrences, firstLine } of all) {
    const { keys, offsets, rules } = occurrences
    for (let at = 0; at < keys.length; at++) {
      const key = keys[at]!
      const tally = tallies.get(key)
      if (tally) tally.count++
      else tallies.set(key, { key, count: 1, line: firstLine + offsets[at]!, rule: rules[at]! })
    }
  }
  return [...tallies.values()]
}

/** Takes tallies that are sorted by key and then by line. */
function* combined(tallies: Iterable<GroupTally>): Generator<GroupTally, void> {
  let group: GroupTally | undefined
  for (const tally of tallies) {
    if (group?.key === tally.key) {
      group.count += tally.count
    } else {
      if (group) yield group
      group = tally
    }
  }
  if (group) yield group
}

/** Counts groups in bounded memory. The first ones stay in a map; the occurrences of later ones spill. */
export class GroupCounter {
  readonly totals: Totals = { ...NO_TOTALS }
  readonly #severityOf: SeverityOf
  readonly #capacity: number
  readonly #resident = new Map<number, GroupTally>()
  readonly #overflow: TallySorter

  constructor(severityOf: SeverityOf, capacity = RESIDENT_GROUPS) {
    this.#severityOf = severityOf
    this.#capacity = capacity
    this.#overflow = new TallySorter(({ key }) => key, capacity)
  }

  /** Takes tallies in the order of the log. A key may come again. */
  add(tallies: Iterable<GroupTally>): void {
    for (const tally of tallies) {
      const severity = this.#severityOf(tally.rule)
      this.totals[FIELDS[severity].occurrences] += tally.count
      const group = this.#resident.get(tally.key)
      if (group) group.count += tally.count
      else this.#addGroup(tally, severity)
    }
  }

  /** The groups in memory, in order, with occurrences that are not settled yet counted in. */
  preview(unsettled: PlacedOccurrences[], firstKey?: number): GroupTally[] {
    const groups = new Map(this.#resident)
    for (const tally of talliesOf(unsettled)) {
      const group = groups.get(tally.key)
      groups.set(tally.key, group ? { ...group, count: group.count + tally.count } : tally)
    }
    return [...groups.values()].sort(orderBy(this.#sortKeys(firstKey)))
  }

  /** The totals, with what a preview counted in. */
  totalsOf(preview: GroupTally[]): Totals {
    const totals = { ...this.totals }
    for (const { key, rule, count } of preview) {
      const fields = FIELDS[this.#severityOf(rule)]
      const settled = this.#resident.get(key)
      totals[fields.occurrences] += count - (settled?.count ?? 0)
      if (!settled) totals[fields.groups]++
    }
    return totals
  }

  /** Hands over every group, in order, and completes the totals. Millions take a while, so it lets others run. */
  async finish(firstKey: number | undefined, take: (group: GroupTally) => void, signal: AbortSignal): Promise<void> {
    const sorter = new TallySorter(this.#sortKeys(firstKey), 2 * this.#capacity)
    const inTurns = async (groups: Iterable<GroupTally>, visit: (group: GroupTally) => void): Promise<void> => {
      let visited = 0
      for (const group of groups) {
        visit(group)
        if (++visited % TALLIES_PER_TURN === 0) await nextTurn(undefined, { signal })
      }
    }
    try {
      for (const group of this.#resident.values()) sorter.add(group)
      await inTurns(combined(this.#overflow.sorted()), (group) => {
        this.totals[FIELDS[this.#severityOf(group.rule)].groups]++
        sorter.add(group)
      })
      await inTurns(sorter.sorted(), take)
    } finally {
      sorter.close()
      this.close()
    }
  }

  close(): void {
    this.#overflow.close()
  }

  #addGroup(tally: GroupTally, severity: Severity): void {
    const { groups } = FIELDS[severity]
    if (this.totals[groups] >= this.#capacity) return this.#overflow.add(tally)
    // A copy, or V8 would expect all tallies to live long, and put millions in its old generation.
    this.#resident.set(tally.key, { ...tally })
    this.totals[groups]++
  }

  /** Errors in the order of the log, one of them at the top; then warnings, the most frequent first. */
  #sortKeys(firstKey: number | undefined): SortKeyOf {
    return ({ key, rule, count }) => {
      if (this.#severityOf(rule) === 'warning') return -count
      return Number.MIN_SAFE_INTEGER + (key === firstKey ? 0 : 1)
    }
  }
}
