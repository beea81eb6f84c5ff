const WORDS = `tensor kernel stream graph reduce scatter gather softmax conv pool norm batch layer sparse dense
  quant fused attention cache block warp tile shape stride index copy cast alloc device event error status
  handle plan solver blas rand sort scan merge split pad crop resize embed loss grad optim shard`.split(/\s+/)

/** Names that keep changing, so that an index cannot win by dropping repeats. A seed fixes them all. */
export class Vocabulary {
  #state: number

  constructor(seed: number) {
    this.#state = Math.imul(seed, 2654435761) >>> 0 || 1
  }

  /** Xorshift. */
  below(limit: number): number {
    this.#state ^= this.#state << 13
    this.#state ^= this.#state >>> 17
    this.#state ^= this.#state << 5
    return (this.#state >>> 0) % limit
  }

  pick<Item>(items: ArrayLike<Item>): Item {
    return items[this.below(items.length)]!
  }

  characters(alphabet: string, length: number): string {
    return Array.from({ length }, () => this.pick(alphabet)).join('')
  }

  word(): string {
    return this.pick(WORDS)
  }

  name(): string {
    return `${this.word()}_${this.word()}`
  }

  symbol(): string {
    return `${this.name()}_${this.pick(['f16', 'bf16', 'f32', 'i8'])}_${32 << this.below(5)}`
  }

  source(extension: string): string {
    return `src/${this.word()}/${this.word()}/${this.name()}_${this.below(400)}.${extension}`
  }

  storePath(): string {
    const hash = this.characters('0123456789abcdfghijklmnpqrsvwxyz', 32)
    return `/nix/store/${hash}-${this.word()}-${this.below(13)}.${this.below(30)}`
  }
}
