import fc from 'fast-check'
import { expect, test } from 'vitest'
import { isPlain, shownText } from '../scan/terminal.ts'
import { endsLine, findBreaks, followsWideText, offsetOf } from './breaks.ts'
import { countLines } from './line-counts.ts'
import { GramCounts, KeywordFinder } from './keyword-finder.ts'
import { mayHoldAny } from './literal.ts'
import { Memo } from './memo.ts'
import { shownLines } from '../scan/shown-lines.ts'

const RUNS = { seed: 1, numRuns: 1000 }

const byte = fc.oneof(fc.constantFrom(9, 10, 13, 32, 0x7e, 0x7f, 0x89, 0x8a, 0xff), fc.constant(0x61), fc.nat(255))
const bytes = fc.array(byte, { maxLength: 70, size: 'max' }).map((all) => Buffer.from(all))
const word = (length) => fc.string({ unit: fc.constantFrom('a', 'A', 'b'), ...length, size: 'max' })

test('the count agrees with a byte-by-byte reading', () => {
  const property = fc.property(bytes, (bytes) => {
    const text = bytes.toString('latin1')
    const lineCount = text.match(/[^\n]*\n|[^\n]+/g)?.length ?? 0
    expect(countLines(bytes)).toEqual({ lineCount, plain: isPlain(text) })
  })
  fc.assert(property, RUNS)
})

test('text is ruled out just when it has the first sixteen bytes of no literal, in any case', () => {
  const literals = fc.array(word({ minLength: 2, maxLength: 20 }), { minLength: 1, maxLength: 2 })
  const property = fc.property(word({ maxLength: 40 }), literals, fc.nat(20), (before, literals, kept) => {
    const text = before + literals[0].slice(0, kept)
    const holds = literals.some((literal) => text.toLowerCase().includes(literal.slice(0, 16).toLowerCase()))
    expect(mayHoldAny(Buffer.from(text), literals)).toBe(holds)
  })
  fc.assert(property, RUNS)
})

test('every break is found, and no text that is more than ASCII goes unflagged', () => {
  const property = fc.property(bytes, (bytes) => {
    const states = [
      ...bytes
        .toString('latin1')
        .replace(/(?<!\n)$/, '\n')
        .matchAll(/[^\r\n]*([\r\n])/g),
    ]
    const breaks = [...findBreaks(bytes)]
    expect(breaks.map((found) => [offsetOf(found), endsLine(found)])).toEqual(
      states.map((state) => [state.index + state[0].length - 1, state[1] === '\n']),
    )
    expect(states.filter(([state], at) => /[\x80-\xff]/.test(state) && !followsWideText(breaks[at]))).toEqual([])
  })
  fc.assert(property, RUNS)
})

test('lines are shown in bulk as they are one by one', () => {
  const scraps = ['\x1b', '\x1b[', '\x1b[1;31m', '\x1b[K', '\x1b[1G', '\x1b]8;;x', '\x07', '\r', '\b', '\0', '\x7f']
  const words = ['\n', '\r\n', ' ', '\t', '1', ';', '<', 'm', 'é', 'error', 'longer than sixteen bytes']
  const text = fc.string({ unit: fc.constantFrom(...scraps, ...words), minLength: 1, maxLength: 20, size: 'max' })
  const property = fc.property(text, (text) => {
    const lines = text.replace(/\n$/, '').split('\n')
    expect(shownLines(Buffer.from(text)).toString()).toBe(lines.map((line) => `${shownText(line)}\n`).join(''))
  })
  fc.assert(property, { ...RUNS, numRuns: 5000 })
})

test('a keyword is found wherever it stands, and only in a text that has it', () => {
  const finder = new KeywordFinder(10)
  const keyword = fc.record({ text: word({ minLength: 4, maxLength: 7 }), ignoreCase: fc.boolean() })
  const property = fc.property(fc.array(keyword, { maxLength: 10 }), word({ maxLength: 60 }), (keywords, text) => {
    const counts = new GramCounts()
    counts.add(Buffer.from(text))
    finder.clear()
    keywords.forEach(({ text, ignoreCase }, rule) => finder.add({ bytes: Buffer.from(text), ignoreCase }, rule, counts))
    const found = new Set()
    finder.find(Buffer.from(text), 0, text.length, found)
    expect(keywords.map((_, rule) => found.has(rule))).toEqual(
      keywords.map((keyword) => new RegExp(keyword.text, keyword.ignoreCase ? 'i' : '').test(text)),
    )
  })
  fc.assert(property, { ...RUNS, numRuns: 200 })
})

test('a long keyword is found, wherever in it its rarest gram is', () => {
  const finder = new KeywordFinder(1)
  for (let at = 0; at < 40; at++) {
    const bytes = Buffer.alloc(40, 'a').fill('z', at, at + 1)
    const counts = new GramCounts()
    counts.add(Buffer.from('aaaa'))
    finder.clear()
    finder.add({ bytes, ignoreCase: false }, 7, counts)
    const found = new Set()
    finder.find(bytes, 0, bytes.length, found)
    expect([...found]).toEqual([7])
  }
})

test('the memo knows a line again wherever it stands, and takes no other for it', () => {
  const memo = new Memo()
  const kept = Buffer.from('2026-03-04 12:00:07.5 src/solver.cu:120:7: warning: unused')
  const recall = (line, { at = 0, lead = 22 } = {}) => {
    const text = Buffer.concat([Buffer.alloc(at, 'x'), Buffer.from('\n'), line, Buffer.from('\nmore')])
    memo.loadStates(text, findBreaks(text), Math.min(lead, line.length - 1))
    return memo.run.recallState(1)
  }
  const address = -recall(kept)
  expect(address).toBeGreaterThan(0)
  memo.run.keep(address)
  expect(memo.run.recallRange(1, 1 + kept.length)).toBeLessThan(0)
  for (let at = 0; at < 17; at++) expect(recall(kept, { at })).toBe(address)
  for (const lead of [0, 21, 23]) expect(recall(kept, { lead })).toBeLessThan(0)
  for (let at = 1; at < kept.length; at++) {
    const isDigitOfLead = at < 22 && /\d/.test(String.fromCharCode(kept[at]))
    expect(recall(kept.subarray(0, at))).toBeLessThan(0)
    expect(recall(kept.with(at, kept[at] ^ 1)) === address).toBe(isDigitOfLead)
  }
})

test('texts that come only once never push out one that was recalled', () => {
  const memo = new Memo()
  const isKnown = (text) => {
    const address = memo.load(Buffer.from(text)).run.recallRange(0, text.length)
    if (address < 0) memo.run.keep(-address)
    return address > 0
  }
  expect([isKnown('warning'), isKnown('warning')]).toEqual([false, true])
  for (let step = 0; step < 200_000; step++) isKnown(`step ${step}`)
  expect([isKnown('warning'), isKnown('step 0')]).toEqual([true, false])
})
