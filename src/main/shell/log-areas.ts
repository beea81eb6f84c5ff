import { join } from 'node:path'
import { app } from 'electron'
import { AREA_ARGUMENTS, type LogAreas } from '../../shared/contract.ts'
import type { LogId } from '../../shared/log.ts'
import type { RenderedReport, ReportOptions } from '../../shared/report.ts'
import { saveReport } from '../report/save-report.ts'
import { openBookmarks } from '../user-data/bookmarks.ts'
import { isUnsavedLog } from '../user-data/unsaved-logs.ts'
import { chooseTarget } from './dialogs.ts'
import type { ShellParts } from './parts.ts'

/** Where a dialog about a log starts: beside the log, unless it lies among our own files. */
export function dialogFolder({ tabs }: ShellParts, id: LogId): string {
  const { path, folder } = tabs.get(id)
  return isUnsavedLog(path) && !folder ? app.getPath('home') : tabs.folderOf(id)
}

/** The calls that concern one open log. Most go straight to the engine. */
export function areasOf(parts: ShellParts, id: LogId): LogAreas {
  const { window, engine, tabs } = parts
  const { path, entry } = tabs.get(id)

  function inEngine<Area extends 'log' | 'search' | 'view'>(area: Area): LogAreas[Area] {
    const caller =
      (method: string) =>
      (...args: unknown[]) =>
        engine.call(id, area, method, args)
    const methods: object = Object.fromEntries(
      Object.keys(AREA_ARGUMENTS[area]).map((method) => [method, caller(method)]),
    )
    return methods as LogAreas[Area]
  }

  const log = inEngine('log')
  const bookmarks = openBookmarks(log)

  async function render(options: ReportOptions): Promise<RenderedReport> {
    return (await engine.call(id, 'report', 'render', [options, await bookmarks.list()])) as RenderedReport
  }

  async function save(options: ReportOptions): Promise<string | undefined> {
    const { text, fileName } = await render(options)
    const target = await chooseTarget(window, 'Save the report', join(dialogFolder(parts, id), fileName))
    if (target) await saveReport(target, text, path, entry)
    return target
  }

  return { log, search: inEngine('search'), view: inEngine('view'), bookmarks, report: { render, save } }
}
