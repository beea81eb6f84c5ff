function sorted(samples: number[]): number[] {
  if (samples.length === 0) throw new Error('nothing was measured')
  return samples.toSorted((a, b) => a - b)
}

export function median(samples: number[]): number {
  const ordered = sorted(samples)
  const middle = (ordered.length - 1) / 2
  return (ordered[Math.floor(middle)]! + ordered[Math.ceil(middle)]!) / 2
}

/** By nearest rank, so it is always one of the samples. */
export function percentile95(samples: number[]): number {
  return sorted(samples)[Math.ceil(samples.length * 0.95) - 1]!
}

/** Repeats a round of measurements, so that rivals take turns and share the machine's moods. */
export async function medians<Name extends string>(
  runs: number,
  round: () => Promise<Record<Name, number>>,
): Promise<Record<Name, number>> {
  const rounds: Record<Name, number>[] = []
  while (rounds.length < runs) rounds.push(await round())
  const names = Object.keys(rounds[0] ?? {}) as Name[]
  const entries = names.map((name) => [name, median(rounds.map((samples) => samples[name]))])
  return Object.fromEntries(entries) as Record<Name, number>
}
