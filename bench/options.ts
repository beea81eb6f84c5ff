import { join } from 'node:path'
import { Command, InvalidArgumentError } from 'commander'
import envPaths from 'env-paths'
import { SHAPES } from './logs/shapes.ts'

export interface Options {
  only?: string[]
  shapes: string[]
  megabytes: number
  runs: number
  log?: string
  repeat?: boolean
  folder: string
}

function positiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.')
  return Number(text)
}

function someOf(choices: string[]): (text: string) => string[] {
  return (text) => {
    const names = text.split(',')
    if (names.every((name) => choices.includes(name))) return names
    throw new InvalidArgumentError(`Choose from ${choices.join(', ')}.`)
  }
}

export function parseOptions(args: string[], sections: string[]): Options {
  const shapes = Object.keys(SHAPES)
  const folder = join(envPaths('faultline', { suffix: '' }).cache, 'bench')
  const command = new Command('npm run bench --')
    .description('Measures Faultline beside lnav and ripgrep. Exits with 1 on a missed target, 2 on a wrong answer.')
    .option('--only <sections>', `some of ${sections.join(',')}; tenfold runs only when named`, someOf(sections))
    .option('--shapes <names>', 'the awkward shapes to run', someOf(shapes), shapes)
    .option('--megabytes <size>', "the main log's size; the shapes scale with it", positiveInteger, 1000)
    .option('--runs <count>', 'how many runs a median is taken over', positiveInteger, 3)
    .option('--log <file>', 'measure on this log, unpacked, instead of the synthetic build')
    .option('--repeat', 'repeat that log, or cut it, to --megabytes')
    .option('--folder <path>', 'where logs are written and kept for the next run', folder)
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  const options = command.parse(args, { from: 'user' }).opts<Options>()
  if (options.repeat && !options.log) command.error('error: --repeat needs --log')
  return options
}
