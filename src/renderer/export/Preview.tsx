import type { ReactNode } from 'react'
import { formatCount } from '../../shared/format.ts'
import { PLACEHOLDER, type RenderedReport } from '../../shared/report.ts'
import type { ReportAnswer } from './use-report.ts'

/** Laying out megabytes of text would stall the window at each key. */
const MAX_PREVIEW_CHARS = 200_000

export function Preview({ report, error, isCurrent }: ReportAnswer) {
  return (
    <section className="export-preview" aria-label="Preview" aria-busy={!isCurrent}>
      {!report ? (
        <p className={error ? 'error' : 'muted'} role="status">
          {error ?? 'Writing the report…'}
        </p>
      ) : report.format === 'html' ? (
        <iframe title="The HTML report" sandbox="" srcDoc={report.text} />
      ) : (
        <pre className="selectable" tabIndex={0}>
          {withPlaceholdersMarked(report)}
          {report.text.length > MAX_PREVIEW_CHARS && (
            <i className="muted"> … The preview ends here. The report goes on.</i>
          )}
        </pre>
      )}
    </section>
  )
}

function withPlaceholdersMarked({ text, redactions }: RenderedReport): ReactNode[] {
  const placeholders = new Set(redactions.map(({ placeholder }) => placeholder))
  return text
    .slice(0, MAX_PREVIEW_CHARS)
    .split(PLACEHOLDER)
    .map((part, index) => (placeholders.has(part) ? <mark key={index}>{part}</mark> : part))
}

export function Size({ report, maxChars }: { report: RenderedReport; maxChars: number }) {
  return (
    <>
      {formatCount(report.text.length)} of {formatCount(maxChars)} characters
      {report.trimmed && <span className="warning"> · trimmed to fit</span>}
    </>
  )
}
