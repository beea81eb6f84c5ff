import { COMMANDS, type CommandId } from '../../shared/commands.ts'
import { runCommand } from '../commands/actions.ts'
import { forThisSystem, keysOf } from '../commands/keys.ts'
import { Menu, type MenuItem } from '../controls/Menu.tsx'
import type { MenuRequest } from '../log-view/props.ts'
import { logView } from '../navigation/navigation.ts'

const COPY: MenuItem = { label: 'Copy', keys: forThisSystem('CmdOrCtrl+C'), run: () => logView.current?.copy(false) }

const item = (id: CommandId, label = COMMANDS[id].title): MenuItem => ({
  label,
  keys: keysOf(id),
  run: () => runCommand(id),
})

export function LogMenu({ request, onClose }: { request: MenuRequest; onClose: () => void }) {
  const { x, y, onFold, onLink, onSelection } = request
  const groups = [
    [COPY, item('copyWithLineNumbers')],
    onSelection ? [item('search', 'Search for the selection'), item('highlightSelection')] : [],
    [item(onFold ? 'unfold' : 'fold'), ...(onLink ? [item('openInEditor')] : [])],
    [item('toggleBookmark'), item('editNote'), item('markCause')],
  ]
  return <Menu label="This line" x={x} y={y} groups={groups} onClose={onClose} />
}
