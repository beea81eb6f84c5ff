import { COMMAND_IDS, COMMANDS, type CommandId } from '../../shared/commands.ts'

type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>

const IS_MAC = navigator.userAgent.includes('Macintosh')

const KEY_NAMES: Record<string, string> = { ArrowLeft: 'Left', ArrowRight: 'Right', '+': 'Plus' }

/** With Shift they type braces, or on many layouts something else again, so they go by their place. */
const BRACKETS: Record<string, string> = { BracketLeft: '[', BracketRight: ']' }

export const forThisSystem = (accelerator: string) => accelerator.replace('CmdOrCtrl', IS_MAC ? 'Cmd' : 'Ctrl')

const COMMAND_BY_KEYS = new Map(
  COMMAND_IDS.flatMap((id) => (COMMANDS[id].keys ?? []).map((keys) => [forThisSystem(keys), id] as const)),
)

function keyName({ key, code }: KeyPress): string {
  if (key.length > 1 || key in KEY_NAMES) return KEY_NAMES[key] ?? key
  // A Cyrillic or Greek layout types no Latin letter, so its keys go by their place.
  return key > '~' ? code.replace(/^(Key|Digit)/, '') : key.toUpperCase()
}

function commandWith(press: KeyPress, name: string, shift: boolean): CommandId | undefined {
  const parts = [press.metaKey && 'Cmd', press.ctrlKey && 'Ctrl', press.altKey && 'Alt', shift && 'Shift', name]
  return COMMAND_BY_KEYS.get(parts.filter(Boolean).join('+'))
}

export function commandFor(press: KeyPress): CommandId | undefined {
  const name = keyName(press)
  // On many layouts Shift is only the way to type a digit or a sign.
  const shift = press.shiftKey && /^[A-Z]/.test(name) && name !== 'Plus'
  return commandWith(press, name, shift) ?? commandWith(press, BRACKETS[press.code] ?? '', press.shiftKey)
}

export const keysOf = (id: CommandId): string => forThisSystem(COMMANDS[id].keys?.[0] ?? '')

/** A command's title with its keys, for a tooltip. */
export const tipOf = (id: CommandId): string => COMMANDS[id].title + (keysOf(id) && ` (${keysOf(id)})`)
