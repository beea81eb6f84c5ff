import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { COMMAND_IDS, COMMANDS } from '../../shared/commands.ts'
import { commandFor, keysOf } from './keys.ts'

const press = (key, held = {}) =>
  commandFor({ key, code: '', ctrlKey: false, metaKey: false, altKey: false, shiftKey: false, ...held })

test('no two commands share a key', () => {
  const keys = COMMAND_IDS.flatMap((id) => COMMANDS[id].keys ?? []).map((each) => each.replace('CmdOrCtrl', 'Ctrl'))
  expect(keys).toEqual([...new Set(keys)])
})

test('the guide gives the keys of every command that has some', () => {
  const guide = readFileSync(new URL('../../../docs/guide.md', import.meta.url), 'utf8')
  const table = guide.slice(guide.indexOf('## Keys'))
  const isListed = (keys) => table.includes(`\`${keys}\``) || table.includes(` ${keys} `)
  expect(COMMAND_IDS.map(keysOf).filter((keys) => keys && !isListed(keys))).toEqual([])
})

test('every modifier counts', () => {
  expect(press('f')).toBeUndefined()
  expect(press('f', { ctrlKey: true })).toBe('search')
  expect(press('F', { ctrlKey: true, shiftKey: true })).toBe('searchAllTabs')
  expect(press('F8', { shiftKey: true })).toBe('previousProblem')
  expect(press('ArrowLeft', { altKey: true })).toBe('back')
  expect(press('ArrowLeft', { altKey: true, shiftKey: true })).toBeUndefined()
})

test('keys work on other layouts, and with Caps Lock', () => {
  expect(press('о', { code: 'KeyJ', ctrlKey: true })).toBe('jumpToCause')
  expect(press('J', { ctrlKey: true })).toBe('jumpToCause')
  expect(press('0', { ctrlKey: true, shiftKey: true })).toBe('resetZoom')
  expect(press('+', { ctrlKey: true, shiftKey: true })).toBe('zoomIn')
  expect(press('{', { code: 'BracketLeft', ctrlKey: true, shiftKey: true })).toBe('fold')
})
