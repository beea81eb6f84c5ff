/** An open log as the window, the report and the command line call it. */

import type { Bookmark } from '../../shared/bookmarks.ts'
import { InputError } from '../../shared/input-error.ts'
import type { LogApi } from '../../shared/log.ts'
import type { RenderedReport, ReportOptions } from '../../shared/report.ts'
import type { SearchApi } from '../../shared/search.ts'
import { renderReport } from '../report/render-report.ts'
import type { ReportSource } from '../report/report-source.ts'
import type { Edition } from './edition.ts'
import type { OpenLog } from './open-log.ts'

const NOTHING = { items: [], total: 0 }

/** Waits for the log's text. */
export async function editionOf(log: OpenLog): Promise<Edition> {
  const edition = await log.status.edition()
  if (!edition) throw new InputError(log.state.error ?? `${log.state.name} is not open`)
  return edition
}

export function logArea(log: OpenLog): LogApi {
  return {
    state: async () => log.state,
    cancel: async () => log.cancel(),
    resume: async () => log.resume(),
    follow: async (on) => log.follow(on),
    async phases(offset, limit) {
      const phases = log.edition?.analysis.interpretation?.phases ?? []
      return { items: phases.slice(offset, offset + limit), total: phases.length }
    },
    groups: async (offset, limit) => log.edition?.problems.groups(offset, limit) ?? NOTHING,
    occurrence: async (key, fromLine, direction) => log.edition?.problems.occurrence(key, fromLine, direction),
    problem: async (fromLine, direction) => log.edition?.problems.nearest(fromLine, direction),
    async lines(firstLine, count) {
      const text = log.edition?.text
      if (!text) return []
      const length = Math.min(count, text.lineCount - firstLine + 1)
      return Array.from({ length }, (_, offset) => text.shown(firstLine + offset))
    },
    stopComparing: async () => log.edition?.compareWith(undefined),
  }
}

export function searchArea(log: OpenLog): SearchApi {
  return {
    start: async (query, scope) => (await editionOf(log)).searches.start(query, scope),
    clear: async () => log.edition?.searches.clear(),
    matches: async (offset, limit) => log.edition?.searches.current?.matches(offset, limit) ?? NOTHING,
    step: async (fromLine, direction) => log.edition?.searches.current?.step(fromLine, direction),
  }
}

/** The report keeps what it has learnt of a log with its source. */
const reportSources = new WeakMap<Edition, ReportSource>()

export function reportArea(log: OpenLog) {
  return {
    async render(options: ReportOptions, bookmarks: Bookmark[]): Promise<RenderedReport> {
      const edition = await editionOf(log)
      const source = reportSources.get(edition) ?? logArea(log)
      reportSources.set(edition, source)
      return renderReport(source, options, bookmarks)
    },
  }
}
