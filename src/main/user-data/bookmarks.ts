import { createHash } from 'node:crypto'
import { readdir } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { z } from 'zod'
import type { Bookmark, BookmarksApi } from '../../shared/bookmarks.ts'
import { InputError } from '../../shared/input-error.ts'
import type { LogApi } from '../../shared/log.ts'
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
  /** The log's first lines when the mark was made. A rebuild reuses the path, so each mark has its own. */
  head: z.object({ lines: z.int(), hash: z.string() }),
})
const fileSchema = z.object({ log: z.string(), marks: z.array(markSchema) })

type Mark = z.infer<typeof markSchema>
type MarkedLog = Pick<LogApi, 'state' | 'lines'>

const hashOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 32)
const fileNamed = (name: string): StoredFile<z.infer<typeof fileSchema>> =>
  new StoredFile(join(FOLDER, name), fileSchema, { log: '', marks: [] })

/** The marks that were made, under another path, on a log that began as this one does. */
async function marksByHead(head: string[]): Promise<Mark[]> {
  const hashes = new Map<number, string>()
  const headHash = (lines: number): string | undefined => {
    if (!hashes.has(lines)) hashes.set(lines, hashOf(head.slice(0, lines).join('\n')))
    return hashes.get(lines)
  }
  const names = await readdir(join(dataFolder(), FOLDER)).catch(() => [])
  const found: Mark[] = []
  for (const name of names.filter((name) => name.endsWith('.json'))) {
    const { marks } = await fileNamed(name).read()
    found.push(...marks.filter((mark) => mark.head.hash === headHash(mark.head.lines)))
  }
  return found
}

/** Adds a mark in its place, in that of the line's earlier mark, and as the only cause if it is one. */
function withMark(marks: Mark[], mark: Mark): Mark[] {
  const others = marks.filter(({ line }) => line !== mark.line)
  const rest = mark.isCause ? others.map((other) => ({ ...other, isCause: false })) : others
  return [...rest, mark].sort((a, b) => a.line - b.line)
}

class LogBookmarks implements BookmarksApi {
  readonly #log: MarkedLog

  constructor(log: MarkedLog) {
    this.#log = log
  }

  async list(): Promise<Bookmark[]> {
    const { file } = await this.#place()
    const own = await file.read()
    return this.#checked(own.log ? own.marks : await this.#inherited())
  }

  async set(line: number, note: string, isCause: boolean): Promise<Bookmark[]> {
    const [text] = await this.#log.lines(line, 1)
    const head = await this.#log.lines(1, HEAD_LINES)
    return this.#change((marks) => {
      const earlier = marks.find((mark) => mark.line === line)
      // A stale mark's note can still be edited, even where the log no longer has its line.
      if (earlier && text === undefined) return withMark(marks, { ...earlier, note, isCause })
      if (text === undefined) throw new InputError(`The log has no line ${line}`)
      const place = { text: text.slice(0, TEXT_CHARS), lineHash: hashOf(text) }
      return withMark(marks, {
        line,
        note,
        isCause,
        ...place,
        head: { lines: head.length, hash: hashOf(head.join('\n')) },
      })
    })
  }

  remove(line: number): Promise<Bookmark[]> {
    return this.#change((marks) => marks.filter((mark) => mark.line !== line))
  }

  async #place(): Promise<{ log: string; file: ReturnType<typeof fileNamed> }> {
    // The name tells apart the entries of one archive.
    const { path, name } = await this.#log.state()
    const log = resolve(path)
    return { log, file: fileNamed(`${hashOf(`${log}\n${name}`)}.json`) }
  }

  async #change(change: (marks: Mark[]) => Mark[]): Promise<Bookmark[]> {
    const { log, file } = await this.#place()
    const inherited = (await file.read()).log ? [] : await this.#inherited()
    const { marks } = await file.update((own) => ({ log, marks: change(own.log ? own.marks : inherited) }))
    return this.#checked(marks)
  }

  /** Two runs of one build can share a head, so a mark must also find its line unchanged. */
  async #inherited(): Promise<Mark[]> {
    let inherited: Mark[] = []
    for (const mark of await marksByHead(await this.#log.lines(1, HEAD_LINES))) {
      if (await this.#readsTheSame(mark)) inherited = withMark(inherited, mark)
    }
    return inherited
  }

  async #checked(marks: Mark[]): Promise<Bookmark[]> {
    const { stage } = await this.#log.state()
    const hasAllLines = stage === 'indexing' || stage === 'ready'
    return Promise.all(
      marks.map(async (mark) => {
        const { line, note, isCause, text } = mark
        const same = (await this.#readsTheSame(mark)) ?? !hasAllLines
        return { line, note, isCause, text, stale: !same }
      }),
    )
  }

  /** Nothing, where the log has no such line, or not yet. */
  async #readsTheSame({ line, lineHash }: Mark): Promise<boolean | undefined> {
    const [text] = await this.#log.lines(line, 1)
    return text === undefined ? undefined : hashOf(text) === lineHash
  }
}

/** A log's bookmarks: found by its path, or else by its head, so that they survive a move. */
export function openBookmarks(log: MarkedLog): BookmarksApi {
  return new LogBookmarks(log)
}
