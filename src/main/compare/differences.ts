import type { Fact } from '../../shared/analysis.ts'
import type { Comparison } from '../../shared/log.ts'

/** Facts that both runs state differently come first, since one that a log lacks may just not have been printed. */
export function environmentDifferences(good: Fact[], bad: Fact[]): Comparison['differences'] {
  const valueIn = (facts: Fact[], name: string): string | undefined => facts.find((fact) => fact.name === name)?.value
  const isOneSided = ({ good, bad }: Comparison['differences'][number]): number => Number(!good || !bad)
  return [...new Set([...bad, ...good].map(({ name }) => name))]
    .map((name) => ({ name, good: valueIn(good, name), bad: valueIn(bad, name) }))
    .filter(({ good, bad }) => good !== bad)
    .sort((a, b) => isOneSided(a) - isOneSided(b))
}
