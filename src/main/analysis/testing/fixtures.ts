import { readFileSync } from 'node:fs'

const FOLDER = new URL('../../../../fixtures/', import.meta.url)

/** Every labelled fixture, captured or written. */
export const FIXTURES = ['captured', 'written'].flatMap((set) =>
  readFileSync(new URL(`${set}/labels.jsonl`, FOLDER), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .map((label) => ({
      ...label,
      name: label.file.replace('.log', ''),
      text: readFileSync(new URL(`${set}/${label.file}`, FOLDER), 'utf8'),
    })),
)

export const fixture = (name) => FIXTURES.find((candidate) => candidate.name === name).text
