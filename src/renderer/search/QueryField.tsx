import './search.css'
import type { ComponentProps, KeyboardEvent } from 'react'
import type { Query } from '../../shared/search.ts'
import { IconButton } from '../controls/Button.tsx'

interface QueryFieldProps extends ComponentProps<'input'> {
  query: Query
  onQueryChange: (change: Partial<Query>) => void
}

/** A text field with the switches for case and regular expressions. Its children go before the switches. */
export function QueryField({ query, onQueryChange, onKeyDown, children, ...input }: QueryFieldProps) {
  const toggleCase = () => onQueryChange({ matchCase: !query.matchCase })
  const toggleRegex = () => onQueryChange({ regex: !query.regex })

  function onKey(event: KeyboardEvent<HTMLInputElement>): void {
    const toggle = event.altKey && { KeyC: toggleCase, KeyR: toggleRegex }[event.code]
    if (!toggle) return onKeyDown?.(event)
    event.preventDefault()
    toggle()
  }

  return (
    <div className="field query-field">
      <input
        spellCheck={false}
        value={query.text}
        onChange={(event) => onQueryChange({ text: event.target.value })}
        onKeyDown={onKey}
        {...input}
      />
      {children}
      <IconButton
        icon="case-sensitive"
        label="Match case"
        title="Match case (Alt+C)"
        aria-pressed={query.matchCase}
        onClick={toggleCase}
      />
      <IconButton
        icon="regex"
        label="Regular expression"
        title="Regular expression (Alt+R)"
        aria-pressed={query.regex}
        onClick={toggleRegex}
      />
    </div>
  )
}
