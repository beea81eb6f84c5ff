import { Fragment, type ReactElement } from 'react'
import type { Phase } from '../../shared/analysis.ts'

interface PinnedPhasesProps {
  phases: Phase[]
  height: number
  onPick: (phase: Phase) => void
}

/** The phases whose headers have scrolled out of sight. */
export function PinnedPhases({ phases, height, onPick }: PinnedPhasesProps): ReactElement {
  return (
    <nav className="log-pinned" aria-label="Current phase" style={{ height }}>
      {phases.map((phase, index) => (
        <Fragment key={phase.depth}>
          {index > 0 && <span aria-hidden>›</span>}
          <button className="ellipsis" title="Go to the start of this phase" onClick={() => onPick(phase)}>
            {phase.name}
          </button>
        </Fragment>
      ))}
      {phases.at(-1)?.status === 'failed' && <span className="log-pill log-pill-error">failed</span>}
    </nav>
  )
}
