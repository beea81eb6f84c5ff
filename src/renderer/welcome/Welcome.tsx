import './welcome.css'
import { useState } from 'react'
import type { CommandId } from '../../shared/commands.ts'
import { api } from '../api.ts'
import { CommandButton } from '../commands/CommandButton.tsx'
import { keysOf } from '../commands/keys.ts'
import { Button } from '../controls/Button.tsx'
import { attempt } from '../toasts/toasts.ts'
import { useAnswer } from '../use-answer.ts'

const RECENT_SHOWN = 6

const TIPS: [CommandId, string][] = [
  ['pasteLog', 'Paste a log'],
  ['palette', 'All commands'],
  ['settings', 'Settings'],
]

export const askRecentFiles = () => api.app.recentFiles()

export function Welcome() {
  return (
    <main className="welcome">
      <div className="welcome-target">
        <svg viewBox="0 0 64 52" width="64" height="52" aria-hidden>
          <path className="strata" d="M3 5h28M3 18h22M3 31h27M3 44h19M47 9h14M41 22h20M45 35h16M38 48h23" />
          <path className="fault" d="M41 2 32 20l7 11-10 19" />
        </svg>
        <h1>Drop a build log here</h1>
        <p className="muted">
          Faultline lands on the line that broke the build. Gigabytes are fine, and so are compressed logs, archives and
          folders. Nothing leaves this machine.
        </p>
        <div className="actions">
          <CommandButton command="open" variant="primary" autoFocus>
            Open a log…
          </CommandButton>
          <CommandButton command="openExample">Try the example</CommandButton>
        </div>
      </div>
      <RecentFiles />
      <div className="welcome-tips">
        {TIPS.map(([command, text]) => (
          <CommandButton key={command} command={command} variant="link">
            {text} <kbd className="chip muted">{keysOf(command)}</kbd>
          </CommandButton>
        ))}
      </div>
    </main>
  )
}

function RecentFiles() {
  const [cleared, setCleared] = useState(false)
  const files = useAnswer(askRecentFiles, cleared) ?? []
  if (files.length === 0) return null
  return (
    <section className="welcome-recent" aria-label="Recent">
      <h2 className="caption">Recent</h2>
      <Button variant="link" onClick={() => attempt(api.app.clearRecentFiles().then(() => setCleared(true)))}>
        Clear
      </Button>
      <div className="choices">
        {files.slice(0, RECENT_SHOWN).map(({ path, name }) => (
          <button key={path} className="choice" title={path} onClick={() => attempt(api.app.openRecent(path))}>
            <span className="ellipsis">{name}</span>
            <span className="ellipsis grow muted">{path}</span>
          </button>
        ))}
      </div>
    </section>
  )
}
