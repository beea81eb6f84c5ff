/** Describes how a pattern's matches begin. It errs on the side of a match, since the pattern itself has the last word. */
import type { AST } from '@eslint-community/regexpp'

/** A head has this many steps at most. A repeated character is one step. */
const LONGEST_HEAD = 6
/** A repeat of so many different characters, such as `\S+`, rules out too little to be worth following. */
const WIDE_CLASS = 80
const ASCII = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code))

/** Stands for every character beyond ASCII. Such a one ends the head, since it may be a character or a byte of one. */
export const NOT_ASCII = '\x80'
/** As a state's successor, it says that the head has matched. */
export const MATCHED = 0

/** A nondeterministic automaton. Each state takes one of its characters and leads on. The first takes none, and is the start. */
export type HeadNfa = [characters: string, successors: number[]][]

/** One without characters is passed through. */
interface Node {
  characters?: string
  next: Node[]
}

const END: Node = { characters: '', next: [] }

/** Takes some of a pattern's alternatives, each of which must match at the start of the text. */
export function headNfaOf(alternatives: AST.Alternative[], flags: string): HeadNfa {
  const start = new NodeBuilder(flags).ofChoice(alternatives, END)
  // A map is iterated in order of insertion, so this walk is breadth first.
  const states = new Map([[start, { id: 0, depth: 0 }]])
  const nfa: HeadNfa = []
  for (const [node, { depth }] of states) {
    const following = successorsOf(node)
    const hasMatched = depth === LONGEST_HEAD || following.includes(END)
    if (!hasMatched)
      for (const next of following) if (!states.has(next)) states.set(next, { id: states.size, depth: depth + 1 })
    nfa.push([node.characters ?? '', hasMatched ? [MATCHED] : following.map((next) => states.get(next)!.id)])
  }
  return nfa
}

function successorsOf({ next }: Node): Node[] {
  const reached = new Set(next)
  for (const node of reached) if (node.characters === undefined) for (const further of node.next) reached.add(further)
  return [...reached].filter(({ characters }) => characters !== undefined)
}

/** Each method takes what follows a part of the pattern, and answers with the node at which that part begins. */
class NodeBuilder {
  readonly #flags: string

  constructor(flags: string) {
    this.#flags = flags.replace(/[gy]/g, '')
  }

  ofChoice(alternatives: AST.Alternative[], then: Node): Node {
    return { next: alternatives.map(({ elements }) => elements.reduceRight((next, one) => this.#of(one, next), then)) }
  }

  #of(element: AST.Element, then: Node): Node {
    switch (element.type) {
      case 'Assertion':
        return then
      case 'Character':
      case 'CharacterSet':
      case 'CharacterClass':
        return { characters: this.#charactersOf(element), next: [then] }
      case 'CapturingGroup':
        return this.ofChoice(element.alternatives, then)
      case 'Group':
        return element.modifiers ? END : this.ofChoice(element.alternatives, then)
      case 'Quantifier':
        return this.#ofRepeat(element, then)
      case 'Backreference':
      case 'ExpressionCharacterClass':
        return END
    }
  }

  /** Any count above one reads as "once or more". */
  #ofRepeat({ element, min, max }: AST.Quantifier, then: Node): Node {
    const after: Node = { next: [then] }
    const once = this.#of(element, after)
    if (max > 1) after.next.push((once.characters?.length ?? 0) >= WIDE_CLASS ? END : once)
    return min === 0 ? { next: [once, then] } : once
  }

  #charactersOf(element: AST.Character | AST.CharacterSet | AST.CharacterClass): string {
    if (element.type === 'Character' && this.#flags === '') return ASCII[element.value] ?? NOT_ASCII
    const pattern = new RegExp(element.type === 'Character' ? escaped(element.value) : element.raw, this.#flags)
    // With the `u` flag, even `k` matches a character beyond ASCII.
    const goesBeyond = /[uv]/.test(this.#flags) || !isAscii(element)
    return ASCII.filter((character) => pattern.test(character)).join('') + (goesBeyond ? NOT_ASCII : '')
  }
}

const escaped = (code: number): string => String.fromCodePoint(code).replace(/[$()*+.?[\\\]^{|}]/, '\\$&')

function isAscii(element: AST.CharacterClassElement | AST.CharacterSet | AST.CharacterClass): boolean {
  if (element.type === 'Character') return element.value < ASCII.length
  if (element.type === 'CharacterClassRange') return isAscii(element.max)
  if (element.type === 'CharacterClass') return !element.negate && element.elements.every(isAscii)
  return element.type === 'CharacterSet' && (element.kind === 'digit' || element.kind === 'word') && !element.negate
}
