import { createHash } from 'node:crypto'
import { readdir } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { z } from 'zod'
import type { Bookmark, BookmarksApi } from '../../shared/bookmarks.ts'
import { InputError } from '../../shared/input-error.ts'
import type { LogApi, LogState } from '../../shared/log.ts'
import { dataFolder } from '../home.ts'
import { StoredFile } from './stored-file.ts'

const FOLDER = 'bookmarks'
const HEAD_LINES = 200
const TEXT_CHARS = 200

const markSchema = z.object({
  line: z.int().min(1),
  note: z.string(),
  isCause: z.boolean(),
  text: z.string(),
  lineHash: z.string(),
  /** The first lines of the log that was marked, by which it is known under another path. */
  head: z.object({ lines: z.int(), hash: z.string() }),
  /** A log that was moved has marks under several paths. The latest word on a line stands, be it a removal. */
  changedAt: z.number(),
  removed: z.boolean().optional(),
})
/** The marks under one path. A rebuild reuses the path, so they can belong to several logs. */
const sheetSchema = z.object({ path: z.string(), marks: z.array(markSchema) })

type Mark = z.infer<typeof markSchema>
type Head = Mark['head']
type Sheet = z.infer<typeof sheetSchema>
type MarkedLog = Pick<LogApi, 'state' | 'lines'>

const hashOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 32)
const sheetFile = (name: string): StoredFile<Sheet> =>
  new StoredFile(join(FOLDER, name), sheetSchema, { path: '', marks: [] })

/** The latest mark of each line, in the order of the lines. */
function latestOf(marks: Mark[]): Mark[] {
  const byLine = new Map(marks.toSorted((a, b) => a.changedAt - b.changedAt).map((mark) => [mark.line, mark]))
  return [...byLine.values()].sort((a, b) => a.line - b.line)
}

/** The log as it is at one call, which may be before all of it has been read. */
class Snapshot {
  readonly path: string
  readonly file: StoredFile<Sheet>
  readonly head: Head
  readonly #log: MarkedLog
  readonly #firstLines: string[]
  readonly #hasAllLines: boolean
  readonly #headHashes = new Map<number, string>()

  static async of(log: MarkedLog): Promise<Snapshot> {
    return new Snapshot(log, await log.state(), await log.lines(1, HEAD_LINES))
  }

  private constructor(log: MarkedLog, { path, name, stage }: LogState, firstLines: string[]) {
    this.#log = log
    this.#firstLines = firstLines
    this.#hasAllLines = stage === 'indexing' || stage === 'ready'
    this.path = resolve(path)
    // The name tells apart the entries of one archive.
    this.file = sheetFile(`${hashOf(`${this.path}\n${name}`)}.json`)
    this.head = { lines: firstLines.length, hash: this.#hashOfFirst(firstLines.length) }
  }

  /** A short log that has grown still begins as it did. */
  beginsWith(head: Head): boolean {
    return head.hash === this.#hashOfFirst(head.lines)
  }

  /** A line that has not been read yet gets the benefit of the doubt. */
  async stillHas({ line, lineHash }: Mark): Promise<boolean> {
    const [text] = await this.#log.lines(line, 1)
    return text === undefined ? !this.#hasAllLines : hashOf(text) === lineHash
  }

  #hashOfFirst(lines: number): string {
    const hash = this.#headHashes.get(lines) ?? hashOf(this.#firstLines.slice(0, lines).join('\n'))
    this.#headHashes.set(lines, hash)
    return hash
  }
}

/** The marks made on this log under any path. Two runs of a build can share a head, so each must find its line too. */
async function marksByHead(log: Snapshot): Promise<Mark[]> {
  const names = await readdir(join(dataFolder(), FOLDER)).catch(() => [])
  const found: Mark[] = []
  for (const name of names.filter((name) => name.endsWith('.json'))) {
    for (const mark of (await sheetFile(name).read()).marks) {
      if (log.beginsWith(mark.head) && (await log.stillHas(mark))) found.push(mark)
    }
  }
  return found
}

function asBookmarks(log: Snapshot, marks: Mark[]): Promise<Bookmark[]> {
  return Promise.all(
    marks
      .filter(({ removed }) => !removed)
      .map(async (mark) => {
        const { line, note, isCause, text } = mark
        const stale = !(await log.stillHas(mark))
        return { line, note, isCause: isCause && !stale, text, stale }
      }),
  )
}

async function list(log: Snapshot): Promise<Bookmark[]> {
  const { marks } = await log.file.read()
  return asBookmarks(log, latestOf([...(await marksByHead(log)), ...marks]))
}

/** `edit` answers with the marks that it changes. Those found by head are stored under this path too. */
async function change(log: Snapshot, edit: (marks: Mark[]) => Omit<Mark, 'changedAt'>[]): Promise<Bookmark[]> {
  const found = await marksByHead(log)
  const sheet = await log.file.update((stored) => {
    const marks = latestOf([...found, ...stored.marks])
    // The clock may have been set back.
    const changedAt = Math.max(Date.now(), ...marks.map((mark) => mark.changedAt + 1))
    return { path: log.path, marks: latestOf([...marks, ...edit(marks).map((mark) => ({ ...mark, changedAt }))]) }
  })
  return asBookmarks(log, sheet.marks)
}

async function set(log: MarkedLog, line: number, note: string, isCause: boolean): Promise<Bookmark[]> {
  const [text] = await log.lines(line, 1)
  const now = await Snapshot.of(log)
  const here = text !== undefined && { text: text.slice(0, TEXT_CHARS), lineHash: hashOf(text), head: now.head }
  return change(now, (marks) => {
    // A stale mark's note can be edited even where the log no longer has its line.
    const anchor = here || marks.find((mark) => mark.line === line && !mark.removed)
    if (!anchor) throw new InputError(`The log has no line ${line}`)
    const formerCauses = marks.filter((mark) => isCause && mark.isCause).map((mark) => ({ ...mark, isCause: false }))
    return [...formerCauses, { ...anchor, line, note, isCause }]
  })
}

function remove(log: Snapshot, line: number): Promise<Bookmark[]> {
  const erased = { note: '', text: '', isCause: false, removed: true }
  return change(log, (marks) => marks.filter((mark) => mark.line === line).map((mark) => ({ ...mark, ...erased })))
}

/** A log's bookmarks: found by its path, or else by its head, so that they survive a move. */
export function openBookmarks(log: MarkedLog): BookmarksApi {
  return {
    list: async () => list(await Snapshot.of(log)),
    set: (line, note, isCause) => set(log, line, note, isCause),
    remove: async (line) => remove(await Snapshot.of(log), line),
  }
}
