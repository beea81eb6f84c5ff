import { IconButton } from '../controls/Button.tsx'
import { useSettings } from '../settings/settings.ts'
import { Section } from '../sidebar/Section.tsx'
import { recolourHighlight, toggleHighlight } from './highlights.ts'

export function HighlightList() {
  const highlights = useSettings((settings) => settings.highlights)
  return (
    <Section title="Highlights">
      {highlights.map(({ text, colour }) => (
        <div key={text} className="sidebar-row">
          <button
            className="chip mono"
            style={{ background: `var(--highlight-${colour})`, minWidth: 0 }}
            title="Change the colour"
            onClick={() => recolourHighlight(text)}
          >
            <span className="ellipsis">{text}</span>
          </button>
          <IconButton icon="close" label={`Stop highlighting ${text}`} onClick={() => toggleHighlight(text)} />
        </div>
      ))}
    </Section>
  )
}
