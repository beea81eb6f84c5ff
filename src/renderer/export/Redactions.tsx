import { formatCount } from '../../shared/format.ts'
import type { Redaction } from '../../shared/report.ts'
import { changeOptions, useReportOptions } from './options.ts'

export function Redactions({ redactions }: { redactions: Redaction[] | undefined }) {
  const { redact, words } = useReportOptions()

  return (
    <fieldset>
      <legend className="caption">Privacy</legend>
      <label className="export-switch">
        <input type="checkbox" checked={redact} onChange={(event) => changeOptions({ redact: event.target.checked })} />
        Redact names, addresses and secrets
      </label>
      <input
        className="field export-words"
        aria-label="More words to redact"
        placeholder="More words, separated by commas"
        spellCheck={false}
        disabled={!redact}
        value={words.join(',')}
        onChange={(event) => changeOptions({ words: event.target.value.split(',') })}
      />
      {!redact && <p className="warning">The report quotes the log as it is.</p>}
      {redact && redactions?.length === 0 && <p className="muted">Nothing was found to redact.</p>}
      <ul className="export-redactions mono" aria-label="Redacted">
        {redactions?.map(({ original, placeholder, count }) => (
          <li key={placeholder} title={original}>
            <span className="ellipsis grow selectable">{original}</span>
            <mark>{placeholder}</mark>
            <span className="muted">×{formatCount(count)}</span>
          </li>
        ))}
      </ul>
    </fieldset>
  )
}
