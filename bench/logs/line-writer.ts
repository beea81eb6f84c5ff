import { closeSync, openSync, writeFileSync } from 'node:fs'

const BATCH_CHARS = 2 ** 20

/** Writes a log, and counts what it has written. */
export class LineWriter implements Disposable {
  bytes = 0
  lines = 0
  readonly #file: number
  #batch = ''

  constructor(path: string) {
    this.#file = openSync(path, 'w')
  }

  /** Adds to the current line without ending it. */
  append(text: string): void {
    this.#batch += text
    this.bytes += Buffer.byteLength(text)
    if (this.#batch.length > BATCH_CHARS) this.#flush()
  }

  /** Answers with the number of the last of them. */
  write(...lines: string[]): number {
    for (const line of lines) this.append(`${line}\n`)
    return (this.lines += lines.length)
  }

  [Symbol.dispose](): void {
    this.#flush()
    closeSync(this.#file)
  }

  #flush(): void {
    writeFileSync(this.#file, this.#batch)
    this.#batch = ''
  }
}
