/** Learns which field of a logger's records is the message, and which the level, where their names do not say. */
import { isLevel } from '../levels.ts'
import type { RecordFields } from '../line-format.ts'
import { unnamedStringsOf, WORDS } from '../records.ts'
import { spread } from './samples.ts'

const MOST_RECORDS = 300
/** Of the records, at least this share has the field. */
const LEAST_COVERAGE = 0.75

/** Takes lines without their prefixes. */
export function learnRecordFields(contents: string[]): RecordFields | undefined {
  const objects = contents.filter((content) => content[0] === '{')
  const records = spread(objects, MOST_RECORDS).flatMap((content) => unnamedStringsOf(content) ?? [])
  const entries = records.flatMap((strings) => [...strings])
  const columns = [...Map.groupBy(entries, ([path]) => path)]
    .map(([path, own]) => ({ path, values: own.map(([, value]) => value) }))
    .filter(({ values }) => values.length >= records.length * LEAST_COVERAGE)
  // A command line or a user agent may be longer than the message, but does not change.
  const [message] = columns
    .map(({ path, values }) => ({ path, wordings: wordingsAmong(values) }))
    .filter(({ wordings }) => wordings > 1)
    .sort((a, b) => b.wordings - a.wordings)
  const level = columns.find(({ values }) => values.every(isLevel))
  return message && { message: message.path, ...(level && { level: level.path }) }
}

function wordingsAmong(values: string[]): number {
  return new Set(values.filter((value) => WORDS.test(value)).map((value) => value.replace(/\d+/g, ''))).size
}
