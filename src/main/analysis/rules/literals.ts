/** Finds the literal text that a regular expression cannot match without, for the gate and for indexed search. */
import { parseRegExpLiteral, type AST } from '@eslint-community/regexpp'

/** Past this many spellings, a run of literals is cut short. */
const MOST_SPELLINGS = 48
const LONG_ENOUGH = 4
const DIGITS = '0123456789'.split('')

interface Literals {
  /** Every match starts with one of these. */
  starts: string[]
  /** And ends with one of these. */
  ends: string[]
  /** And is nothing more than one of them. */
  exact: boolean
  /** Each list has a member that every match contains. */
  required: string[][]
}

const UNKNOWN: Literals = { starts: [''], ends: [''], exact: false, required: [] }
const exactly = (starts: string[]): Literals => ({ starts, ends: starts, exact: true, required: [] })
const unique = (texts: string[]): string[] => [...new Set(texts)]
export const shortest = (texts: string[]): number =>
  texts.reduce((least, { length }) => Math.min(least, length), Infinity)

/** Every inner list has a member that any match contains, in the pattern's own case. */
export function requiredLiterals(pattern: RegExp): string[][] {
  return allRequired(ofChoice(parseRegExpLiteral(pattern).pattern.alternatives))
}

/** The same for one of a pattern's alternatives, and what its matches start with. */
export function literalsOf({ elements }: AST.Alternative): Pick<Literals, 'starts' | 'required'> {
  const literals = ofSequence(elements)
  return { starts: literals.starts, required: allRequired(literals) }
}

/** The list whose shortest member is longest: it rules out the most text. */
function mostSelective(required: string[][]): string[] | undefined {
  return required.toSorted((a, b) => shortest(b) - shortest(a) || a.length - b.length)[0]
}

function allRequired({ starts, required }: Literals): string[][] {
  const lists = [starts, ...required].filter((texts) => shortest(texts) > 0)
  return [...new Map(lists.map((texts) => [texts.join('\n'), texts])).values()]
}

function ofElement(node: AST.Element): Literals {
  switch (node.type) {
    case 'Character':
      return exactly([String.fromCodePoint(node.value)])
    case 'Assertion':
      return exactly([''])
    case 'CharacterSet':
      return node.kind === 'digit' && !node.negate ? exactly(DIGITS) : UNKNOWN
    case 'CharacterClass':
      return ofClass(node)
    case 'CapturingGroup':
      return ofChoice(node.alternatives)
    case 'Group':
      return node.modifiers ? UNKNOWN : ofChoice(node.alternatives)
    case 'Quantifier':
      return ofRepeat(node)
    case 'Backreference':
    case 'ExpressionCharacterClass':
      return UNKNOWN
  }
}

function ofClass({ negate, elements }: AST.CharacterClass): Literals {
  const members = elements.map(membersOf)
  const characters = members.flat()
  const isListed = !negate && members.every(({ length }) => length > 0)
  return isListed && characters.length > 0 && characters.length <= MOST_SPELLINGS ? exactly(characters) : UNKNOWN
}

/** None, for a part of a class that is too wide to list. */
function membersOf(element: AST.CharacterClassElement): string[] {
  if (element.type === 'Character') return [String.fromCodePoint(element.value)]
  if (element.type !== 'CharacterClassRange') return []
  const length = element.max.value - element.min.value + 1
  return length > MOST_SPELLINGS ? [] : Array.from({ length }, (_, at) => String.fromCodePoint(element.min.value + at))
}

function ofRepeat({ element, min, max }: AST.Quantifier): Literals {
  const once = ofElement(element)
  if (min === 0) return max === 1 && once.exact ? exactly(unique(['', ...once.starts])) : UNKNOWN
  const [only] = once.starts
  if (!once.exact || only === undefined || once.starts.length > 1) return { ...once, exact: once.exact && max === 1 }
  const times = Math.min(min, MOST_SPELLINGS)
  return { ...exactly([only.repeat(times)]), exact: times === max }
}

function ofChoice(alternatives: AST.Alternative[]): Literals {
  const options = alternatives.map(({ elements }) => ofSequence(elements))
  if (options.length === 1 && options[0]) return options[0]
  const starts = unique(options.flatMap((option) => option.starts))
  if (options.every(({ exact }) => exact)) return exactly(starts)
  const oneOfEach = options.flatMap((option) => mostSelective(allRequired(option)) ?? [''])
  return { starts, ends: unique(options.flatMap(({ ends }) => ends)), exact: false, required: [unique(oneOfEach)] }
}

function ofSequence(elements: AST.Element[]): Literals {
  const runs: string[][] = []
  const required: string[][] = []
  let run = ['']
  for (const element of elements) {
    // Most elements are plain characters, and all rules are read at every start.
    if (element.type === 'Character') {
      run = run.map((head) => head + String.fromCodePoint(element.value))
      continue
    }
    const next = ofElement(element)
    required.push(...next.required)
    // Spelling out a wide class lengthens a run by one character, and multiplies it.
    const multiplies =
      next.starts.length >= DIGITS.length && shortest(next.starts) === 1 && shortest(run) >= LONG_ENOUGH
    if (multiplies || (run.length > 1 && next.starts.length > 1 && run.length * next.starts.length > MOST_SPELLINGS)) {
      runs.push(run)
      run = ['']
    }
    // The run so far is required as well, and may be the better gate for having fewer spellings.
    if (next.starts.length > 1) required.push(run)
    run = run.flatMap((head) => next.starts.map((tail) => head + tail))
    if (!next.exact) {
      runs.push(run)
      run = next.ends
    }
  }
  if (runs.length === 0) return { ...exactly(run), required }
  const [starts, ...later] = [...runs, run]
  return { starts, ends: run, exact: false, required: [...required, ...later] }
}
