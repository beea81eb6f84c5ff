import { IconButton } from '../controls/Button.tsx'
import { Icon } from '../controls/Icon.tsx'
import { type Tab, updateTab } from '../tabs/tabs.ts'

export function Notices({ tab: { id, log, dismissedNotices } }: { tab: Tab }) {
  // By its text, so that a notice comes back when it has something new to say.
  const dismiss = (text: string) => updateTab(id, { dismissedNotices: [...dismissedNotices, text] })
  return log.notices
    .filter(({ text }) => !dismissedNotices.includes(text))
    .map((notice) => (
      <div key={notice.id} className="bar notice" role="status">
        <Icon name="info" className="warning" />
        <span className="grow selectable">{notice.text}</span>
        <IconButton icon="close" label="Dismiss" onClick={() => dismiss(notice.text)} />
      </div>
    ))
}
