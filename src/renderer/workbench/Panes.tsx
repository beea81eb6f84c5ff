import { useDeferredValue, useState } from 'react'
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels'
import { ComparisonBar } from '../compare/ComparisonBar.tsx'
import { showsFilterBar } from '../filter/filter.ts'
import { FilterBar } from '../filter/FilterBar.tsx'
import { LogPane } from '../log-pane/LogPane.tsx'
import { useViewpoints } from '../navigation/navigation.ts'
import { Notices } from '../opening/Notices.tsx'
import { Unreadable } from '../opening/Unreadable.tsx'
import { BottomPanel } from '../panel/BottomPanel.tsx'
import { Sidebar } from '../sidebar/Sidebar.tsx'
import { isReadable, type Tab, tabIdOf } from '../tabs/tabs.ts'
import { VerdictCard } from '../verdict/VerdictCard.tsx'
import { useLayout } from './layout.ts'

/** In a small window, the log needs the room more. */
const SIDEBAR_WIDTH = Math.min(272, Math.round(innerWidth / 4))

function useRememberedSizes(id: string, panelIds: string[]) {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({ id, panelIds, onlySaveAfterUserInteractions: true })
  return { defaultLayout, onLayoutChanged }
}

/** False until a log's text has been drawn, which should not have to wait for the panels around it. */
function useIsDrawn({ id, log }: Tab): boolean {
  const hasText = useViewpoints((viewpoints) => viewpoints[id] !== undefined)
  const [wasDrawn, setWasDrawn] = useState(false)
  if (!wasDrawn && (hasText || log.lines === 0 || !isReadable(log))) setWasDrawn(true)
  return useDeferredValue(wasDrawn, false)
}

export function Panes({ tab }: { tab: Tab }) {
  const isDrawn = useIsDrawn(tab)
  const sidebarOpen = useLayout((layout) => layout.sidebarOpen)
  const sizes = useRememberedSizes('columns', sidebarOpen ? ['sidebar', 'content'] : ['content'])
  return (
    <Group {...sizes}>
      {sidebarOpen && (
        <>
          <Panel
            id="sidebar"
            defaultSize={SIDEBAR_WIDTH}
            minSize={160}
            maxSize="40%"
            groupResizeBehavior="preserve-pixel-size"
          >
            {isDrawn && <Sidebar key={tabIdOf(tab)} tab={tab} />}
          </Panel>
          <Separator className="separator" aria-label="Resize the sidebar" />
        </>
      )}
      <Panel id="content">
        <Content tab={tab} isDrawn={isDrawn} />
      </Panel>
    </Group>
  )
}

function Content({ tab, isDrawn }: { tab: Tab; isDrawn: boolean }) {
  const panelOpen = useLayout((layout) => layout.panelOpen)
  const sizes = useRememberedSizes('rows', panelOpen ? ['log', 'panel'] : ['log'])
  return (
    <Group orientation="vertical" {...sizes}>
      <Panel id="log" minSize={240}>
        <div key={tabIdOf(tab)} className="log-column">
          <VerdictCard tab={tab} />
          <Notices tab={tab} />
          <ComparisonBar tab={tab} />
          {showsFilterBar(tab) && <FilterBar tab={tab} />}
          {isReadable(tab.log) ? (
            <LogPane key={tab.id} tab={tab} />
          ) : (
            <div className="log-pane-stand-in">
              <Unreadable log={tab.log} isInJob />
            </div>
          )}
        </div>
      </Panel>
      {panelOpen && (
        <>
          <Separator className="separator" aria-label="Resize the panel" />
          <Panel id="panel" defaultSize="22%" minSize={84}>
            {isDrawn && <BottomPanel tab={tab} />}
          </Panel>
        </>
      )}
    </Group>
  )
}
