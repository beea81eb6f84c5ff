/** Logs that each strain one part of the engine. All end in the same way, so each has a cause to find. */

import { LineWriter } from './line-writer.ts'
import type { Facts } from './log.ts'
import { Vocabulary } from './vocabulary.ts'

export interface Shape {
  /** What it has many of. */
  unit: string
  /** How many, beside a main log of 1 GB. */
  count: number
  write(log: LineWriter, index: number, random: Vocabulary): void
  facts?(count: number): Partial<Facts>
}

const START_TIME = Date.UTC(2026, 0, 1)

const coloured = (colour: string, text: string): string => `\x1b[${colour}m\x1b[K${text}\x1b[m\x1b[K`

export const SHAPES: Record<string, Shape> = {
  warnings: {
    unit: 'different warnings',
    count: 1_000_000,
    write: (log, index, random) =>
      log.write(
        `${random.source('cpp')}:${index + 1}:7: warning: unused variable ‘${random.name()}’ [-Wunused-variable]`,
      ),
    facts: (count) => ({ warnings: count }),
  },
  errors: {
    unit: 'errors',
    count: 1_000_000,
    write: (log, index, random) =>
      log.write(`${random.source('cpp')}:${index + 1}:7: error: ‘${random.name()}’ was not declared in this scope`),
    facts: () => ({ causeLine: 1 }),
  },
  folds: {
    unit: 'warnings between plain lines',
    count: 2_000_000,
    write: (log, _, random) =>
      log.write(
        `the ${random.word()} table has ${random.below(1000)} rows`,
        `src/${random.word()}.cpp:12:7: warning: unused variable ‘n’ [-Wunused-variable]`,
        '   12 |   int n = 0;',
      ),
    facts: (count) => ({ warnings: count }),
  },
  phases: {
    unit: 'phases',
    count: 100_000,
    write: (log, index, random) =>
      log.write(
        `@nix { "action": "setPhase", "phase": "${random.word()}${index}Phase" }`,
        ...Array.from({ length: 5 }, () => `installing ${random.source('h')}`),
      ),
    facts: (count) => ({ phases: count }),
  },
  colours: {
    unit: 'coloured, timestamped lines',
    count: 2_000_000,
    write(log, index, random) {
      const text =
        index % 10 === 0
          ? `${coloured('01', `src/${random.word()}.cpp:12:7:`)} ${coloured('01;35', 'warning: ')}unused variable ‘n’`
          : `[ 50%] ${coloured('32', `Building CXX object ${random.source('cpp')}.o`)}`
      log.write(`${new Date(START_TIME + index).toISOString()} ${text}`)
    },
    facts: (count) => ({ warnings: Math.ceil(count / 10) }),
  },
  line: {
    unit: 'bytes on one line',
    count: 500_000_000,
    write(log, index, random) {
      if (index >= log.bytes) log.append(`${random.source('o')} `)
    },
  },
  redraws: {
    unit: 'redraws of a progress bar',
    count: 10_000_000,
    write: (log, index) => log.append(`\r[${'#'.repeat(index % 20).padEnd(20)}] ${index} kB`),
  },
}

export function writeShape(path: string, shape: Shape, count: number): Facts {
  using log = new LineWriter(path)
  const random = new Vocabulary(1)
  for (let index = 0; index < count; index++) shape.write(log, index, random)
  const causeLine = log.write('', 'src/main.cpp:3:10: fatal error: solver.h: No such file or directory')
  log.write('compilation terminated.', 'make: *** [Makefile:4: main.o] Error 1')
  return { bytes: log.bytes, lines: log.lines, causeLine, ...shape.facts?.(count) }
}
