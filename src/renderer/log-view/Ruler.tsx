import { useEffect, useMemo, useState, type MouseEvent, type ReactElement } from 'react'
import type { Bookmark } from '../../shared/bookmarks.ts'
import type { LogState } from '../../shared/log.ts'
import type { SearchState } from '../../shared/search.ts'
import type { Overview } from '../../shared/view.ts'
import { formatCount } from '../../shared/format.ts'
import { api } from '../api.ts'
import type { Extent } from './screen.ts'
import { TaskQueue } from './task-queue.ts'

interface RulerProps {
  log: LogState
  search?: SearchState
  bookmarks: Bookmark[]
  extent: Extent
  onPick(line: number): void
}

/** In the order of drawing, each with the part of the ruler's width that it takes. A click prefers the last. */
const LANES = [
  { name: 'warning', from: 2, to: 7 },
  { name: 'error', from: 2, to: 7 },
  { name: 'match', from: 8, to: 13 },
  { name: 'bookmark', from: 5, to: 14 },
  { name: 'cause', from: 0, to: 14 },
] as const
type Marks = Record<(typeof LANES)[number]['name'], number[]>

const WIDTH = 14
const HEIGHT = 1000
const SNAP_PIXELS = 5

function useOverview({ log, search }: RulerProps): Overview | undefined {
  const [overview, setOverview] = useState<Overview>()
  // The rows report the same failure, and a log that was closed is none.
  const [queue] = useState(() => new TaskQueue(() => setOverview(undefined)))
  useEffect(() => {
    queue.add(async () => setOverview(await api.view.overview(log.id)), 'overview')
  }, [queue, log.id, log.revision, search])
  return overview
}

function marksOf(overview: Overview | undefined, bookmarks: Bookmark[]): Marks {
  const chosen = bookmarks.find((bookmark) => bookmark.isCause)
  return {
    warning: overview?.warnings ?? [],
    error: overview?.errors ?? [],
    match: overview?.matches ?? [],
    bookmark: bookmarks.map((bookmark) => bookmark.line),
    cause: chosen ? [chosen.line] : (overview?.causes ?? []),
  }
}

/** The whole log by lines, folded or not, with a mark for each thing worth going to. */
export function Ruler(props: RulerProps): ReactElement {
  const { bookmarks, extent } = props
  const overview = useOverview(props)
  const totalLines = Math.max(1, overview?.totalLines ?? props.log.lines)
  const marks = useMemo(() => marksOf(overview, bookmarks), [overview, bookmarks])
  const [title, setTitle] = useState('')

  const paths = useMemo(() => {
    const yOf = (line: number): string => (((line - 0.5) / totalLines) * HEIGHT).toFixed(1)
    return LANES.map(({ name, from, to }) => (
      <path
        key={name}
        className={`log-mark-${name}`}
        d={marks[name].map((line) => `M${from} ${yOf(line)}H${to}`).join('')}
      />
    ))
  }, [marks, totalLines])

  function targetOf({ currentTarget, clientY }: MouseEvent): { name: string; line: number } {
    const box = currentTarget.querySelector('svg')!.getBoundingClientRect()
    const linesPerPixel = totalLines / box.height
    const pointed = (clientY - box.top) * linesPerPixel + 0.5
    for (const { name } of LANES.toReversed()) {
      const [nearest] = marks[name]
        .filter((line) => Math.abs(line - pointed) <= SNAP_PIXELS * linesPerPixel)
        .sort((a, b) => Math.abs(a - pointed) - Math.abs(b - pointed))
      if (nearest) return { name: `${name} on line`, line: nearest }
    }
    return { name: 'line', line: Math.max(1, Math.min(totalLines, Math.round(pointed))) }
  }

  function describe(event: MouseEvent): void {
    const { name, line } = targetOf(event)
    setTitle(`Go to the ${name} ${formatCount(line)}`.replace('the line', 'line'))
  }

  const top = ((extent.topLine - 1) / totalLines) * HEIGHT
  const height = Math.max(4, (extent.bottomLine / totalLines) * HEIGHT - top)
  return (
    <div
      className="log-ruler"
      title={title}
      onMouseMove={describe}
      onClick={(event) => props.onPick(targetOf(event).line)}
    >
      <svg role="img" aria-label="Overview of the log" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="none">
        {height < HEIGHT && <rect className="log-ruler-sight" y={top} width={WIDTH} height={height} />}
        {paths}
      </svg>
    </div>
  )
}
