import { linesFrom, type LineLookup } from '../scan/line-lookup.ts'

const LONGEST_SCRIPT = 500

/** Job scripts print themselves, with the old errors that their authors pasted in as comments. */
export function isScriptComment(line: number, log: LineLookup): boolean {
  if (!hasCommentMark(line, log)) return false
  return linesFrom(line - 1, Math.max(1, line - LONGEST_SCRIPT), -1).some((above) =>
    /(?:^| )#! ?\//.test(log.shown(above)),
  )
}

/** Rules leave a comment alone, unless a stretch of them was taken for lines with a prefix. */
function hasCommentMark(line: number, log: LineLookup): boolean {
  const [shown, content] = [log.shown(line), log.content(line)]
  return /(?:^| )# +$/.test(shown.slice(0, shown.lastIndexOf(content)))
}
