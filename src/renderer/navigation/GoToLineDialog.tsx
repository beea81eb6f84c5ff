import { useState } from 'react'
import { flushSync } from 'react-dom'
import { formatCount } from '../../shared/format.ts'
import { Dialog } from '../controls/Dialog.tsx'
import type { Tab } from '../tabs/tabs.ts'
import { closeDialog } from '../workbench/layout.ts'
import { jumpTo } from './navigation.ts'

export function GoToLineDialog({ tab: { id, log } }: { tab: Tab }) {
  const [text, setText] = useState('')
  // Numbers are shown with separators, so they may be pasted with them.
  const line = Number(text.replace(/[\s,_]/g, ''))
  const valid = Number.isInteger(line) && line >= 1

  return (
    <Dialog title="Go to line" className="dialog-prompt" onClose={closeDialog}>
      <form
        onSubmit={(event) => {
          event.preventDefault()
          if (!valid) return
          flushSync(closeDialog)
          jumpTo(id, line)
        }}
      >
        <input
          className="field"
          aria-label="Line number"
          aria-invalid={text !== '' && !valid}
          inputMode="numeric"
          data-autofocus
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <p className={text === '' || valid ? 'muted' : 'error'}>
          Type a number from 1 to {formatCount(log.lines)}, then press Enter.
        </p>
      </form>
    </Dialog>
  )
}
