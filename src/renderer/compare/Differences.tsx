import type { LogState } from '../../shared/log.ts'
import { Section } from '../sidebar/Section.tsx'

const UNSTATED = 'not stated'

export function Differences({ log }: { log: LogState }) {
  return (
    <Section title="Changed since the passing run">
      {(log.comparison?.differences ?? []).map(({ name, good = UNSTATED, bad = UNSTATED }) => (
        <div key={name} className="sidebar-row difference selectable">
          <span className="muted">{name}</span>
          <span>
            {good} → <span className="warning">{bad}</span>
          </span>
        </div>
      ))}
    </Section>
  )
}
