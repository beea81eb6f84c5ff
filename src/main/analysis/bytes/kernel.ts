/**
 * The loops that touch every byte of a log are WebAssembly, which runs them three to seven times as fast as TypeScript.
 * They are compiled from their text on first use, so there is no build step and no binary to keep in step.
 */
import compile from 'watr/compile'

const PAGE_BYTES = 2 ** 16
const SPACE = 0x20

/** The most text that a kernel takes: a block, even if each of its bytes is invalid and has become three. */
export const TEXT_BYTES = 2 ** 22
/** A loop may read this far past the text, and finds spaces there. */
const PADDING = 16
/** A kernel's memory has its text at 0, and its own tables from here on. */
export const TABLES = TEXT_BYTES + PAGE_BYTES

export class Kernel<Functions> {
  readonly run: Functions
  readonly memory: ArrayBuffer
  readonly #text: Uint8Array

  /** Takes the text of WebAssembly functions. */
  constructor(functions: string, tableBytes = 0) {
    const pages = Math.ceil((TABLES + tableBytes) / PAGE_BYTES)
    const binary = compile(`(module (memory (export "memory") ${pages}) ${functions})`) as Uint8Array<ArrayBuffer>
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(binary))
    this.run = exports as Functions
    this.memory = (exports.memory as WebAssembly.Memory).buffer
    this.#text = new Uint8Array(this.memory, 0, TEXT_BYTES + PADDING)
  }

  load(text: Uint8Array): this {
    this.#text.set(text)
    this.#text.fill(SPACE, text.length, text.length + PADDING)
    return this
  }
}

/** For a kernel that a whole thread shares, and that some threads never need. */
export function onFirstUse<Value>(make: () => Value): () => Value {
  let value: Value | undefined
  return () => (value ??= make())
}
