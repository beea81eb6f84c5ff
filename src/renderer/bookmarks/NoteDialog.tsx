import { useState } from 'react'
import type { LogId } from '../../shared/log.ts'
import { Button } from '../controls/Button.tsx'
import { Dialog } from '../controls/Dialog.tsx'
import { attempt } from '../toasts/toasts.ts'
import { closeDialog } from '../workbench/layout.ts'
import { bookmarkAt, removeBookmark, saveBookmark } from './bookmarks.ts'

export function NoteDialog({ id, line }: { id: LogId; line: number }) {
  const bookmark = bookmarkAt(id, line)
  const [note, setNote] = useState(bookmark?.note ?? '')
  const [isCause, setIsCause] = useState(bookmark?.isCause ?? false)
  // The dialog stays if saving fails, and the note with it.
  const save = () => attempt(saveBookmark(id, line, note.trim(), isCause).then(closeDialog))

  const footer = (
    <>
      {bookmark && <Button onClick={() => attempt(removeBookmark(id, line).then(closeDialog))}>Remove bookmark</Button>}
      <span className="grow" />
      <Button onClick={closeDialog}>Cancel</Button>
      <Button variant="primary" onClick={save}>
        Save
      </Button>
    </>
  )

  return (
    <Dialog title={`Note on line ${line}`} className="dialog-prompt" onClose={closeDialog} footer={footer}>
      <form>
        <textarea
          className="field"
          aria-label="Note"
          placeholder="Enter saves. Shift+Enter starts a new line."
          rows={3}
          data-autofocus
          value={note}
          onChange={(event) => setNote(event.target.value)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return
            event.preventDefault()
            save()
          }}
        />
        <label className="checkbox">
          <input type="checkbox" checked={isCause} onChange={(event) => setIsCause(event.target.checked)} />
          This is the cause
        </label>
      </form>
    </Dialog>
  )
}
