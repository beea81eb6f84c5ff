import { create } from 'zustand'
import { DEFAULT_REPORT_OPTIONS, type ReportOptions } from '../../shared/report.ts'

/** Kept while the window is open. The user's own words are secrets, so they are never stored. */
export const useReportOptions = create<ReportOptions>(() => DEFAULT_REPORT_OPTIONS)

export const changeOptions = (change: Partial<ReportOptions>) => useReportOptions.setState(change)

/** What speaks of the user, or lets private things through, is chosen anew for each report. */
export function resetConsent(): void {
  const { sections } = useReportOptions.getState()
  changeOptions({ redact: true, sections: sections.filter((section) => section !== 'machine') })
}
