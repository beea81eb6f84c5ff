import { useMemo, useState } from 'react'
import type { Bookmark } from '../../shared/bookmarks.ts'
import { keysOf } from '../commands/keys.ts'
import { IconButton } from '../controls/Button.tsx'
import { Icon } from '../controls/Icon.tsx'
import { PagedList } from '../list/PagedList.tsx'
import { pagesOf } from '../list/pages.ts'
import { jumpTo } from '../navigation/navigation.ts'
import type { Tab } from '../tabs/tabs.ts'
import { attempt } from '../toasts/toasts.ts'
import { openDialog } from '../workbench/layout.ts'
import { removeBookmark, toggleBookmark } from './bookmarks.ts'

export function BookmarkList({ tab: { id, bookmarks } }: { tab: Tab }) {
  const load = useMemo(() => pagesOf(bookmarks), [bookmarks])
  // A stale bookmark may lie past the end of the log, where the cursor can't go.
  const [pickedLine, setPickedLine] = useState<number>()
  const selected = bookmarks.findIndex(({ line }) => line === pickedLine)
  const line = bookmarks[selected]?.line

  return (
    <>
      <div className="panel-tools">
        {line && (
          <>
            <IconButton icon="edit" label="Edit the note" onClick={() => openDialog({ name: 'note', id, line })} />
            <IconButton icon="trash" label="Remove the bookmark" onClick={() => attempt(removeBookmark(id, line))} />
          </>
        )}
      </div>
      <div className="panel-body">
        <PagedList
          label="Bookmarks"
          count={bookmarks.length}
          load={load}
          selected={selected}
          onPick={(bookmark, _, by) => {
            setPickedLine(bookmark.line)
            jumpTo(id, bookmark.line, { keepFocus: by !== 'enter' })
          }}
          onKeyDown={({ key }) => key === 'Delete' && line && attempt(toggleBookmark(id, line))}
          empty={`${keysOf('toggleBookmark')} bookmarks a line, and ${keysOf('editNote')} adds a note. Both go into the report.`}
        >
          {(bookmark) => <BookmarkRow bookmark={bookmark} />}
        </PagedList>
      </div>
    </>
  )
}

function BookmarkRow({ bookmark: { line, note, text, isCause, stale } }: { bookmark: Bookmark }) {
  return (
    <>
      <Icon name="bookmark" className={isCause ? 'error' : 'muted'} />
      {isCause && <span className="chip error">cause</span>}
      {stale && <span className="chip warning">the line has changed</span>}
      {note && (
        <span className="bookmark-note ellipsis" title={note}>
          {note}
        </span>
      )}
      <span className={`mono ellipsis grow ${note && 'muted'}`}>{text}</span>
      <span className="line-number">{line}</span>
    </>
  )
}
