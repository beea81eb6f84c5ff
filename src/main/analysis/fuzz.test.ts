import { runInNewContext } from 'node:vm'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { seenPart } from './scan/classifier.ts'
import { filterOf } from './rules/filter.ts'
import { HeadMatcher } from './rules/head-matcher.ts'
import { requiredLiterals } from './rules/literals.ts'
import { compileRulebook } from './rules/rulebook.ts'
import { scanBlock } from './scan/scan.ts'
import { shownText, stripEscapes, styledText } from './scan/terminal.ts'
import { analyse } from './testing/analyse.ts'
import { FIXTURES } from './testing/fixtures.ts'
import { unwrapperOf } from './scan/unwrapper.ts'

const rulebook = compileRulebook()
const EXAMPLES = rulebook.rules.flatMap(({ matches, rejects }) => [...matches, ...rejects])
const SCRAPS = [
  '\x1b',
  '\x1b[',
  '\x1b[31m',
  '\x1b]8;;x',
  '\x07',
  '\x1b[1G',
  '\r',
  '\b',
  '\0',
  ' ',
  '\t',
  'é',
  '😀',
  '#7 1.5 ',
  'z> ',
  '@nix {"',
  '> ',
]

const piece = fc.oneof(fc.constantFrom(...EXAMPLES), fc.constantFrom(...SCRAPS), fc.string({ maxLength: 6 }))
const line = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(''))
const lines = fc.array(fc.oneof(line, fc.constantFrom(...EXAMPLES)), { minLength: 1, maxLength: 60 })

test('any jumble of lines is analysed whole, the same at any block size', () => {
  fc.assert(
    fc.property(lines, fc.integer({ min: 1, max: 9 }), (all, linesPerBlock) => {
      const text = `${all.join('\n')}\n`
      const { annotations, verdict, phases } = analyse(text)
      expect(annotations.kinds).toHaveLength(all.length)
      for (const cause of verdict.causes) {
        expect([1, cause.startLine, cause.line, cause.firstEndLine, cause.endLine, all.length]).toSatisfy(isAscending)
      }
      expectNested(phases, all.length)
      expect(analyse(text, { linesPerBlock }).annotations).toEqual(annotations)
    }),
    { seed: 4, numRuns: 400 },
  )
})

const isAscending = (numbers) => numbers.every((number, at) => at === 0 || numbers[at - 1] <= number)

function expectNested(phases, lineCount) {
  const last = []
  for (const phase of phases) {
    const parent = phase.depth === 0 ? { line: 1, endLine: lineCount } : last[phase.depth - 1]
    expect([parent.line, phase.line, phase.endLine, parent.endLine]).toSatisfy(isAscending)
    expect(phase.line).toBeGreaterThan(last[phase.depth]?.endLine ?? 0)
    last.splice(phase.depth, Infinity, phase)
  }
}

test('shown text has no control characters, and styled text differs from it by colours alone', () => {
  fc.assert(
    fc.property(lines, (all) => {
      for (const raw of all) {
        expect(shownText(raw)).not.toMatch(/[\x00-\x08\x0a-\x1f\x7f]/)
        expect(stripEscapes(styledText(raw))).toBe(shownText(raw))
      }
    }),
    { seed: 5, numRuns: 300 },
  )
})

test('the gate never keeps a line from the first rule that matches it', () => {
  const lineRules = rulebook.rules.filter(({ type }) => type === 'line')
  // A JSON record is read by its level and its whole message, not as one line.
  const real = FIXTURES.flatMap(({ text }) => text.split('\n').map(shownText)).filter((line) => !/"level": /.test(line))
  const all = [...new Set([...real, ...EXAMPLES])]
  const { rules } = scanBlock(Buffer.from(`${all.join('\n')}\n`), rulebook)
  const ungated = all.map((text) => {
    const content = seenPart(unwrapperOf().peel(text).content)
    return (content && lineRules.find(({ pattern }) => pattern.test(content))?.index) || 0
  })
  expect(all.filter((_, at) => rules[at] !== ungated[at])).toEqual([])
})

test('whatever a pattern matches holds its required literals, and passes its filter', () => {
  const atom = fc.constantFrom('a', 'b', 'abab', 'é', '.', '[ab]', '[a-é]', '[^a]', '\\d', '\\b', '(?=a)', '^', '$')
  const { pattern } = fc.letrec((tie) => ({
    group: fc
      .tuple(
        fc.array(tie('pattern'), { minLength: 1, maxLength: 2 }),
        fc.constantFrom('', '', '?', '+', '*', '{2}', '{1,2}'),
      )
      .map(([options, times]) => `(?:${options.join('|')})${times}`),
    pattern: fc
      .array(fc.oneof({ maxDepth: 2 }, atom, atom, tie('group')), { minLength: 1, maxLength: 4 })
      .map((parts) => parts.join('')),
  }))
  const texts = fc.array(fc.string({ unit: fc.constantFrom('a', 'b', 'abab', 'A', 'c', '1', 'é'), maxLength: 8 }), {
    minLength: 30,
    maxLength: 30,
  })
  fc.assert(
    fc.property(pattern, fc.constantFrom('', 'i', 'y'), texts, (source, flags, all) => {
      const regex = new RegExp(source, flags)
      const { head, keywords } = filterOf(regex)
      const heads = new HeadMatcher([head])
      for (const text of all.filter((candidate) => candidate.search(regex) >= 0)) {
        const folded = (letters) => (regex.ignoreCase ? letters.toLowerCase() : letters)
        const holds = (lists) => lists.every((list) => list.some((literal) => folded(text).includes(folded(literal))))
        expect(holds(requiredLiterals(regex))).toBe(true)
        expect(heads.patternsAt(text, 0).length > 0 || keywords.some(holds)).toBe(true)
      }
    }),
    { seed: 6, numRuns: 500 },
  )
})

/** Lines of the greatest length that rules see, made of a rule's own examples, cut and repeated where they could make it stumble. */
function pumped({ matches, rejects }) {
  return [...matches, ...rejects].flatMap((example) => {
    const text = unwrapperOf().peel(example).content
    const words = text.split(/(?<=\W)/)
    const stems = words.map((_, at) => words.slice(0, at).join(''))
    const fillers = (at) => [words[at], words.slice(at, at + 2).join(''), ' ', 'a', '1', '.']
    return [
      `${text} `.repeat(2000),
      ...stems.flatMap((stem, at) => fillers(at).map((filler) => stem + filler.repeat(2000))),
    ].map((long) => `${long.slice(0, 2000)}\u2028!`)
  })
}

// Cubic backtracking takes over ten seconds on one such line, so the limit guards against a hang and times nothing.
test.each(rulebook.rules.map((rule) => [`${rule.type} ${rule.fullId}`, rule]))(
  '%s does not backtrack badly',
  (_, rule) => {
    const context = { pattern: rule.pattern, lines: pumped(rule) }
    const tried = runInNewContext('lines.map((line) => pattern.test(line)).length', context, { timeout: 5000 })
    expect(tried).toBeGreaterThan(0)
  },
)
