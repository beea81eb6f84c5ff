import { useState } from 'react'
import type { EntryChoice } from '../../shared/app.ts'
import { formatBytes, formatCount, plural } from '../../shared/format.ts'
import { api } from '../api.ts'
import { Button } from '../controls/Button.tsx'
import { Dialog } from '../controls/Dialog.tsx'
import { attempt } from '../toasts/toasts.ts'
import { useLayout } from '../workbench/layout.ts'

/** Failed logs come first, and the rest of a huge archive is found by name. */
const MOST_LISTED = 300

const close = () => useLayout.setState(({ choices }) => ({ choices: choices.slice(1) }))

export function EntryChooser({ choice: { id, name, entries } }: { choice: EntryChoice }) {
  const [wanted, setWanted] = useState('')
  const [ticked, setTicked] = useState(entries.slice(0, 1).map((entry) => entry.name))
  const matching = entries.filter((entry) => entry.name.toLowerCase().includes(wanted.toLowerCase()))
  const failures = entries.filter(({ outcome }) => outcome === 'failed').length

  const tick = (entry: string, on: boolean) => setTicked(on ? [...ticked, entry] : ticked.filter((e) => e !== entry))

  function open(names: string[]): void {
    close()
    attempt(api.app.openEntries(id, names))
  }

  const footer = (
    <>
      <span className="grow muted">
        {plural(entries.length, 'log')}, {formatCount(failures)} failed
      </span>
      <Button onClick={close}>Cancel</Button>
      <Button variant="primary" disabled={ticked.length === 0} data-autofocus onClick={() => open(ticked)}>
        Open {plural(ticked.length, 'log')}
      </Button>
    </>
  )

  return (
    <Dialog title={`Choose from ${name}`} className="entry-chooser" onClose={close} footer={footer}>
      <input
        className="field"
        aria-label="Find by name"
        placeholder="Find by name"
        value={wanted}
        onChange={(event) => setWanted(event.target.value)}
      />
      <div className="choices">
        {matching.slice(0, MOST_LISTED).map((entry) => (
          <label key={entry.name} className="choice" title={entry.name} onDoubleClick={() => open([entry.name])}>
            <input
              type="checkbox"
              checked={ticked.includes(entry.name)}
              onChange={(event) => tick(entry.name, event.target.checked)}
            />
            <span className="ellipsis">{entry.name}</span>
            {entry.outcome === 'failed' && <span className="chip error">failed</span>}
            <span className="ellipsis grow muted">{entry.summary}</span>
            <span className="entry-size muted">{formatBytes(entry.bytes)}</span>
          </label>
        ))}
      </div>
      {matching.length === 0 && <p className="muted">No log has that in its name.</p>}
      {matching.length > MOST_LISTED && (
        <p className="muted">{formatCount(matching.length - MOST_LISTED)} more. Type a part of a name to find them.</p>
      )}
    </Dialog>
  )
}
