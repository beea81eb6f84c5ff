import type { LogApi } from '../../shared/log.ts'

/** All that a report reads of an open log. */
export interface ReportSource extends Pick<LogApi, 'state' | 'phases' | 'groups' | 'lines'> {
  /** The log as plain text (its source's `path`), from which redaction learns names that no excerpt explains. */
  textPath: string
}
