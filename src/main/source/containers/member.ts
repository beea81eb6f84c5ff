import type { Chunks } from '../chunks.ts'

/** A regular file of an archive or a folder. It can be read until the next one is asked for. */
export interface Member {
  name: string
  bytes: number
  chunks(): Chunks
  /** Where a folder's file lies. */
  path?: string
}

export type Members = AsyncIterable<Member>
