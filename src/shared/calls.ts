import type { ZodType } from 'zod'

/** One schema for the arguments of each method, by which main checks what the window sends. */
export type ArgumentSchemas<Api> = {
  [Method in keyof Api]: Api[Method] extends (...args: infer Args) => unknown ? ZodType<Args> : never
}

export type Direction = 'next' | 'previous'

/** A part of a list that may be too long to send whole. */
export interface Page<Item> {
  items: Item[]
  total: number
}
