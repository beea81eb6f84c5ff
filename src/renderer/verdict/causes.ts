import type { Cause, InJob } from '../../shared/analysis.ts'
import type { Bookmark } from '../../shared/bookmarks.ts'
import { api } from '../api.ts'
import { allBookmarksOf } from '../bookmarks/job-bookmarks.ts'
import { goTo } from '../job/files.ts'
import { type Tab, updateTab, verdictOf } from '../tabs/tabs.ts'
import { toast } from '../toasts/toasts.ts'

/** The most lines of a diagnostic that Copy takes. The report is for more. */
const COPIED_LINES = 40

/** Each log of a job can have one, and the shown log's comes first. */
export function markedCauseOf(tab: Tab): (Bookmark & InJob) | undefined {
  const marked = allBookmarksOf(tab).filter(({ isCause }) => isCause)
  return marked.find(({ file }) => file === tab.job?.file) ?? marked[0]
}

export const causesOf = (tab: Tab): (Cause & InJob)[] => verdictOf(tab)?.causes ?? []

/** The cause that the card is on. A verdict may have lost some since the user stepped there. */
export const shownCauseOf = (tab: Tab): (Cause & InJob) | undefined => causesOf(tab)[tab.causeIndex] ?? causesOf(tab)[0]

/** The log of a job that the card is about. */
export const fileOfCause = (tab: Tab): string | undefined =>
  (markedCauseOf(tab) ?? shownCauseOf(tab))?.file ?? tab.job?.verdict?.mainFile

/** In the shown log. Where the job's cause is in another, it is the log's own. An unreported error stands in for one. */
export function causeLineOf(tab: Tab): number | undefined {
  const cause = markedCauseOf(tab) ?? shownCauseOf(tab)
  if (cause && cause.file === tab.job?.file) return cause.line
  const { verdict, provisional } = tab.log
  return (verdict ? (verdict.causes[0] ?? verdict.unreportedError) : provisional?.cause)?.line
}

export function jumpToCause(tab: Tab): void {
  const verdict = verdictOf(tab)
  const error = markedCauseOf(tab) ?? shownCauseOf(tab) ?? verdict?.unreportedError
  const line = verdict ? (error?.line ?? verdict.closingLine) : causeLineOf(tab)
  if (line) goTo(tab.id, { file: verdict && fileOfCause(tab), line })
  else toast(verdict ? `This ${tab.job ? 'job' : 'log'} shows no failure.` : 'There is no verdict yet.')
}

export function stepCauses(tab: Tab, step: 1 | -1): void {
  const causes = causesOf(tab)
  const causeIndex = (tab.causeIndex + step + causes.length) % causes.length
  const cause = causes[causeIndex]
  if (!cause || markedCauseOf(tab)) return jumpToCause(tab)
  updateTab(tab.id, { causeIndex })
  goTo(tab.id, cause, { keepFocus: true })
}

async function verdictText(tab: Tab): Promise<string | undefined> {
  const quote = async (heading: string, line: number, first = line, last = line) => {
    const file = fileOfCause(tab)
    const count = last - first + 1
    const lines = await (tab.job && file
      ? api.job.lines(tab.job.id, file, first, count)
      : api.log.lines(tab.id, first, count))
    return [`${heading} (${file ?? tab.log.name}, line ${line})`, '', ...lines].join('\n')
  }
  const marked = markedCauseOf(tab)
  if (marked) return quote(marked.note || 'The cause', marked.line)
  const cause = shownCauseOf(tab)
  if (!cause) return verdictOf(tab)?.summary
  const first = Math.max(cause.startLine, cause.line - COPIED_LINES / 2)
  return quote(cause.summary, cause.line, first, Math.min(cause.firstEndLine, first + COPIED_LINES - 1))
}

export async function copyVerdict(tab: Tab): Promise<void> {
  const text = await verdictText(tab)
  if (text) await api.app.copyText(text)
  toast(text ? 'Copied the verdict.' : 'There is no verdict yet.')
}
