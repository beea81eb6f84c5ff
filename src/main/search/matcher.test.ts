import { expect, test } from 'vitest'
import { Matcher } from './matcher.ts'

test.each(['needle', 'needle|pin', 'needle|pin|nail|bolt|screw'])('/%s/ finds lines that lie far apart', (text) => {
  const wanted = [0, 9000, 9001, 19_999]
  const lines = Array.from({ length: 20_000 }, (_, at) => `${wanted.includes(at) ? 'NEEDLE' : 'hay'} in stack ${at}\n`)
  const matcher = new Matcher({ text, matchCase: false, regex: true })
  const { bits } = matcher.linesIn(Buffer.from(lines.join('')), lines.length)
  expect([...lines.keys()].filter((at) => bits[at >> 3] & (1 << (at & 7)))).toEqual(wanted)
})
