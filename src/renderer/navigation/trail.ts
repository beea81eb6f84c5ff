/** The lines that jumps have left, the nearest last. */
export interface Trail {
  back: number[]
  forward: number[]
}

export const EMPTY_TRAIL: Trail = { back: [], forward: [] }

const MAX_STEPS = 200

export function leave({ back }: Trail, line: number): Trail {
  return { back: back.at(-1) === line ? back : [...back, line].slice(-MAX_STEPS), forward: [] }
}

export function retrace(trail: Trail, way: keyof Trail, fromLine: number): { trail: Trail; line: number } | undefined {
  const line = trail[way].at(-1)
  if (line === undefined) return undefined
  const otherWay = way === 'back' ? 'forward' : 'back'
  return { line, trail: { ...trail, [way]: trail[way].slice(0, -1), [otherWay]: [...trail[otherWay], fromLine] } }
}
