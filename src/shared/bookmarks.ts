import { z } from 'zod'
import type { ArgumentSchemas } from './calls.ts'

export interface Bookmark {
  line: number
  note: string
  /** "This is the cause": the user's word overrides the verdict. At most one bookmark of a log has it. */
  isCause: boolean
  /** The start of the line when it was marked. */
  text: string
  /** The line no longer reads as it did. The bookmark and its note are kept, but it is not this log's cause. */
  stale: boolean
}

/** Each call answers with all of the log's bookmarks, in the order of their lines. */
export interface BookmarksApi {
  list(): Promise<Bookmark[]>
  set(line: number, note: string, isCause: boolean): Promise<Bookmark[]>
  remove(line: number): Promise<Bookmark[]>
}

const line = z.int().min(1)

export const bookmarksArguments: ArgumentSchemas<BookmarksApi> = {
  list: z.tuple([]),
  set: z.tuple([line, z.string(), z.boolean()]),
  remove: z.tuple([line]),
}
