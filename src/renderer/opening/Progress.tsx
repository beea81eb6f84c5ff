import type { LogState, Stage } from '../../shared/log.ts'
import { api } from '../api.ts'
import { Button } from '../controls/Button.tsx'
import { attempt } from '../toasts/toasts.ts'

export const STAGE_NAMES: Record<Stage, string> = {
  unpacking: 'Opening',
  analysing: 'Analysing',
  indexing: 'Indexing',
  ready: 'Indexed',
  cancelled: 'Stopped',
  failed: 'Failed',
}

export function Progress({ log: { stage, progress } }: { log: LogState }) {
  return (
    <>
      <progress aria-label={STAGE_NAMES[stage]} value={progress} />
      <span className="percent muted">{Math.floor(progress * 100)}%</span>
    </>
  )
}

export function StopOrResume({ log: { id, stage }, variant }: { log: LogState; variant?: 'link' }) {
  const stopped = stage === 'cancelled'
  return (
    <Button variant={variant} onClick={() => attempt(stopped ? api.log.resume(id) : api.log.cancel(id))}>
      {stopped ? 'Resume' : 'Cancel'}
    </Button>
  )
}
