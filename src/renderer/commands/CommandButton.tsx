import type { ComponentProps } from 'react'
import { COMMANDS, type CommandId } from '../../shared/commands.ts'
import { Button, IconButton } from '../controls/Button.tsx'
import { runCommand } from './actions.ts'
import { tipOf } from './keys.ts'

export function CommandButton({ command, ...props }: ComponentProps<typeof Button> & { command: CommandId }) {
  return <Button title={tipOf(command)} onClick={() => runCommand(command)} {...props} />
}

interface CommandIconProps extends ComponentProps<'button'> {
  command: CommandId
  icon: string
}

export function CommandIcon({ command, ...props }: CommandIconProps) {
  const { title } = COMMANDS[command]
  return <IconButton label={title} title={tipOf(command)} onClick={() => runCommand(command)} {...props} />
}
