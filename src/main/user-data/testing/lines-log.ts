import { basename } from 'node:path'
import type { LogState } from '../../../shared/log.ts'

export const numberedLines = (count: number, word = 'step') =>
  Array.from({ length: count }, (_, index) => `${word} ${index + 1}`)

/** As much of an open log as bookmarks read. */
export function linesLog(path: string, lines: string[], state: Partial<LogState> = {}) {
  return {
    state: async () => ({ path, name: basename(path), stage: 'ready', ...state }) as LogState,
    lines: async (first: number, count: number) => lines.slice(first - 1, first - 1 + count),
  }
}
