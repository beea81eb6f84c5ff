import { app, Menu, type MenuItemConstructorOptions as Item } from 'electron'
import type { RecentFile } from '../../shared/app.ts'
import { COMMANDS, isCommandId, MENUS, type CommandId, type MenuName } from '../../shared/commands.ts'

export interface MenuContext {
  hasLog: boolean
  recentFiles: RecentFile[]
  run: (command: CommandId) => void
  openRecent: (path: string) => void
  clearRecent: () => void
}

const isMac = process.platform === 'darwin'
const EDIT_ROLES = ['undo', 'redo', 'cut', 'copy', 'paste', 'selectAll'] as const

function separated(groups: Item[][]): Item[] {
  return groups
    .filter((group) => group.length > 0)
    .flatMap((group) => [{ type: 'separator' } as const, ...group])
    .slice(1)
}

function commandItem(id: CommandId, { hasLog, run }: MenuContext): Item {
  const { title, keys, global } = COMMANDS[id]
  // The page handles the keys, so that they work the same with the menu bar hidden.
  return {
    id,
    label: title,
    accelerator: keys?.[0],
    registerAccelerator: false,
    enabled: global ?? hasLog,
    click: () => run(id),
  }
}

function recentItem({ recentFiles, openRecent, clearRecent }: MenuContext): Item {
  // A lone ampersand would mark a mnemonic.
  const files = recentFiles.map(({ path }) => ({ label: path.replaceAll('&', '&&'), click: () => openRecent(path) }))
  return {
    id: 'openRecent',
    label: 'Open recent',
    enabled: files.length > 0,
    submenu: separated([files, [{ label: 'Clear the list', click: clearRecent }]]),
  }
}

function template(context: MenuContext): Item[] {
  const groups = (name: MenuName): Item[][] =>
    MENUS[name].map((group) =>
      Object.keys(group)
        .filter(isCommandId)
        .map((id) => commandItem(id, context)),
    )
  const [opening = [], ...restOfFile] = groups('File')
  const editing = EDIT_ROLES.map((role) => ({ role, registerAccelerator: false }))
  const developing: Item[] = app.isPackaged ? [] : [{ role: 'toggleDevTools' }]
  const menus: Item[] = [
    {
      label: '&File',
      submenu: separated([[...opening, recentItem(context)], ...restOfFile, isMac ? [] : [{ role: 'quit' }]]),
    },
    { label: '&Edit', submenu: separated([editing, ...groups('Edit')]) },
    { label: '&View', submenu: separated([...groups('View'), [{ role: 'togglefullscreen' }]]) },
    { label: '&Go', submenu: separated(groups('Go')) },
    { label: '&Help', submenu: separated([...groups('Help'), developing, isMac ? [] : [{ role: 'about' }]]) },
  ]
  return isMac ? [{ role: 'appMenu' }, ...menus] : menus
}

export function showMenu(context: MenuContext): void {
  Menu.setApplicationMenu(Menu.buildFromTemplate(template(context)))
}
