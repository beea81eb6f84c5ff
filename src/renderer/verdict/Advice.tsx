import { type ReactNode, useCallback } from 'react'
import type { Hint, Verdict } from '../../shared/analysis.ts'
import type { LogId } from '../../shared/log.ts'
import { api } from '../api.ts'
import { Button } from '../controls/Button.tsx'
import { Icon } from '../controls/Icon.tsx'
import { attempt } from '../toasts/toasts.ts'
import { useAnswer } from '../use-answer.ts'
import { Prose } from './Prose.tsx'

interface AdviceProps {
  id: LogId
  verdict: Verdict
  hints: Hint[]
  /** Only the first of each kind, and only fuller logs that can be opened. */
  brief?: boolean
}

/** What to do next. These are our words, so they stand apart from what the log says. */
export function Advice({ id, verdict: { missing, fullerLogs }, hints, brief }: AdviceProps) {
  const ask = useCallback(() => api.app.fullerLogsFound(id), [id])
  const found = useAnswer(ask, JSON.stringify(fullerLogs)) ?? []
  const limit = brief ? 1 : Infinity

  return (
    <ul className="advice" data-brief={brief}>
      {hints.slice(0, limit).map(({ id, text }) => (
        <Item key={id} icon="lightbulb" label="Suggestion" text={text} />
      ))}
      {missing.slice(0, limit).map((text) => (
        <Item key={text} icon="question" label="Missing" text={text} />
      ))}
      {fullerLogs.map(
        ({ text }, index) =>
          (found[index] || !brief) && (
            <Item key={index} icon="file" label="Fuller log" text={text}>
              {found[index] ? (
                <Button
                  variant="link"
                  aria-label={`Open ${text}`}
                  onClick={() => attempt(api.app.openFullerLog(id, index))}
                >
                  Open
                </Button>
              ) : (
                <span className="muted">not on this machine</span>
              )}
            </Item>
          ),
      )}
    </ul>
  )
}

function Item({ icon, label, text, children }: { icon: string; label: string; text: string; children?: ReactNode }) {
  return (
    <li>
      <span className="advice-label">
        <Icon name={icon} />
        {label}
      </span>
      <span className="advice-text selectable" title={text}>
        <Prose text={text} />
      </span>
      {children}
    </li>
  )
}
