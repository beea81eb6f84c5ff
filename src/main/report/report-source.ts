import type { LogApi } from '../../shared/log.ts'

/** All that a report reads of an open log. */
export type ReportSource = Pick<LogApi, 'state' | 'phases' | 'groups' | 'lines'>
