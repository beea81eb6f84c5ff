import type { Cause, InJob, Verdict } from '../../shared/analysis.ts'
import type { Bookmark } from '../../shared/bookmarks.ts'
import { FAILURE_TITLES, KIND_NAMES } from '../../shared/failure-kind.ts'
import { plural } from '../../shared/format.ts'
import { formatPlace } from '../../shared/places.ts'
import { whereOf } from '../../shared/ranks.ts'
import { editBookmarkIn, saveBookmark } from '../bookmarks/bookmarks.ts'
import { CommandButton, CommandIcon } from '../commands/CommandButton.tsx'
import { keysOf } from '../commands/keys.ts'
import { Button } from '../controls/Button.tsx'
import { JobTally, JobWithoutVerdict, UnreadLogs } from '../job/JobCards.tsx'
import { Progress, StopOrResume } from '../opening/Progress.tsx'
import { type Tab, verdictOf } from '../tabs/tabs.ts'
import { RunProgress } from '../timeline/RunProgress.tsx'
import { attempt } from '../toasts/toasts.ts'
import { useLayout } from '../workbench/layout.ts'
import { Advice } from './Advice.tsx'
import { Card } from './Card.tsx'
import { fileOfCause, markedCauseOf, shownCauseOf } from './causes.ts'
import { Chain, LineChip } from './Chain.tsx'
import { Details, UserFrame } from './Details.tsx'
import { Overturned, ProvisionalCard } from './Provisional.tsx'
import { LinesFile } from './lines-file.ts'
import { NoErrorsYet, SinceLastRun, Tally } from './Rebuild.tsx'
import { OpenSource, Source } from './Source.tsx'
import { breadcrumbOf, extent } from './wording.ts'

const TITLES = { failed: 'Build failed', succeeded: 'Build succeeded', unknown: 'No failure found' }

export function VerdictCard({ tab }: { tab: Tab }) {
  return (
    <LinesFile value={fileOfCause(tab)}>
      <CardOf tab={tab} />
    </LinesFile>
  )
}

function CardOf({ tab }: { tab: Tab }) {
  const verdict = verdictOf(tab)
  const marked = markedCauseOf(tab)
  const cause = shownCauseOf(tab)
  if (!verdict) return tab.job ? <JobWithoutVerdict job={tab.job} /> : <Pending tab={tab} />
  if (marked) return <MarkedCause tab={tab} bookmark={marked} />
  return cause ? <FoundCause tab={tab} verdict={verdict} cause={cause} /> : <NoCause tab={tab} verdict={verdict} />
}

function Pending({ tab: { log } }: { tab: Tab }) {
  if (log.provisional) return <ProvisionalCard log={log} provisional={log.provisional} />
  const stopped = log.stage === 'cancelled'
  return (
    <Card
      outcome="unknown"
      title={stopped ? 'Stopped' : 'Analysing'}
      byline={<span>{plural(log.lines, 'line')} so far</span>}
      summary={stopped ? 'The analysis was cancelled before it reached a verdict' : 'Looking for the root cause…'}
      trail={!stopped && <Progress log={log} />}
      actions={<StopOrResume log={log} />}
    />
  )
}

const CAUSE_ACTIONS = (
  <>
    <CommandButton command="jumpToCause" variant="primary">
      Jump to root cause <kbd>{keysOf('jumpToCause')}</kbd>
    </CommandButton>
    <CommandIcon command="copyVerdict" icon="copy" />
  </>
)

function FoundCause({ tab, verdict, cause }: { tab: Tab; verdict: Verdict; cause: Cause }) {
  const detailsOpen = useLayout((layout) => layout.detailsOpen)
  const { source } = cause
  const ranks = whereOf(cause, verdict.worldSize)
  // A rank's stream has no more to say than its number.
  const where = breadcrumbOf(cause.ranks ? { ...cause, stream: undefined } : cause)
  const errors = extent(cause)
  const byline = (
    <>
      {cause.kind !== 'other' && <span className="dotted">{KIND_NAMES[cause.kind]}</span>}
      {ranks && <span className="dotted">{ranks}</span>}
      {verdict.causes.length > 1 && (
        <span className="verdict-stepper dotted">
          <CommandIcon command="previousCause" icon="chevron-left" />
          Cause {verdict.causes.indexOf(cause) + 1} of {verdict.causes.length}
          <CommandIcon command="nextCause" icon="chevron-right" />
        </span>
      )}
      {where && (
        <span className="ellipsis dotted" title={where}>
          in {where}
        </span>
      )}
      {errors && <span className="dotted">{errors}</span>}
      <span className={`dotted ${cause.confidence === 'low' ? 'warning' : ''}`}>{cause.confidence} confidence</span>
      <SinceLastRun log={tab.log} />
      <UnreadLogs job={tab.job} />
      <CommandButton command="toggleDetails" variant="link" aria-expanded={detailsOpen}>
        Why this line?
      </CommandButton>
    </>
  )
  return (
    <Card
      outcome="failed"
      title={FAILURE_TITLES[cause.activity]}
      byline={byline}
      summary={cause.uncutSummary ?? cause.summary}
      source={
        source &&
        !detailsOpen && (
          <Source key={`${cause.line} ${formatPlace(source)}`} id={tab.id} cause={cause} source={source} />
        )
      }
      trail={<Chain key={cause.line} id={tab.id} cause={cause} />}
      actions={
        <>
          {source && <OpenSource source={source} />}
          {CAUSE_ACTIONS}
          <CommandIcon
            command="toggleDetails"
            icon={detailsOpen ? 'chevron-up' : 'chevron-down'}
            aria-expanded={detailsOpen}
          />
        </>
      }
    >
      {!tab.job && <Overturned log={tab.log} />}
      <RunProgress id={tab.id} verdict={verdict} />
      {detailsOpen ? (
        <Details id={tab.id} verdict={verdict} cause={cause} />
      ) : (
        <>
          {!source && cause.userFrame && <UserFrame id={tab.id} {...cause.userFrame} />}
          <Advice id={tab.id} verdict={verdict} hints={cause.hints} brief />
        </>
      )}
    </Card>
  )
}

function MarkedCause({ tab, bookmark: { file, line, note, text } }: { tab: Tab; bookmark: Bookmark & InJob }) {
  const byline = (
    <>
      <span className="dotted">at the line that you marked as the cause</span>
      <Button
        variant="link"
        onClick={() => attempt(editBookmarkIn(tab, file, (id) => saveBookmark(id, line, note, false)))}
      >
        Restore the verdict
      </Button>
    </>
  )
  const trail = (
    <>
      <LineChip id={tab.id} label="Your cause" line={line} isCause />
      <span className="ellipsis">{note}</span>
    </>
  )
  return (
    <Card outcome="failed" title={TITLES.failed} byline={byline} summary={text} trail={trail} actions={CAUSE_ACTIONS} />
  )
}

function NoCause({ tab: { id, log, job }, verdict }: { tab: Tab; verdict: Verdict }) {
  const { outcome, summary, closingLine, unreportedError } = verdict
  const progress = <RunProgress id={id} verdict={verdict} />
  const hasNan = verdict.progress?.nan !== undefined
  const title =
    outcome === 'succeeded' && verdict.progress
      ? `Run ${hasNan ? 'finished, with a NaN loss' : 'succeeded'}`
      : TITLES[outcome]
  if (unreportedError)
    return (
      <Card
        outcome="doubtful"
        title={log.growing ? 'An error, but no failure so far' : 'Stops after an error'}
        byline={<span>the tool that ran it has not said whether it counts</span>}
        summary={unreportedError.text}
        trail={
          <>
            <LineChip id={id} label="Error" line={unreportedError.line} isCause />
            {closingLine && !log.growing && <LineChip id={id} label="Stops" line={closingLine} />}
          </>
        }
      >
        {progress}
        {!log.growing && <Advice id={id} verdict={verdict} hints={[]} />}
      </Card>
    )
  if (outcome === 'unknown' && (log.following || log.errorChanges))
    return <NoErrorsYet log={log}>{progress}</NoErrorsYet>
  return (
    <Card
      outcome={hasNan ? 'doubtful' : outcome}
      title={title}
      byline={job ? <JobTally job={job} /> : <Tally log={log} />}
      summary={summary}
      trail={closingLine && <LineChip id={id} label={outcome === 'unknown' ? 'Stops' : 'Ends'} line={closingLine} />}
    >
      {!job && <Overturned log={log} />}
      {progress}
      <Advice id={id} verdict={verdict} hints={[]} />
    </Card>
  )
}
