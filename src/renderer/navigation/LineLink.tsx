import type { LogId } from '../../shared/log.ts'
import { Button } from '../controls/Button.tsx'
import { jumpTo } from './navigation.ts'

export function LineLink({ id, line }: { id: LogId; line: number }) {
  return (
    <Button variant="link" aria-label={`Go to line ${line}`} onClick={() => jumpTo(id, line)}>
      {line}
    </Button>
  )
}
