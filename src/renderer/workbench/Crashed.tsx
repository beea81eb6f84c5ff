import { Button } from '../controls/Button.tsx'
import { Icon } from '../controls/Icon.tsx'

/** Stands in for a window that could not be drawn. Main still holds the tabs, so a reload brings them back. */
export function Crashed({ message }: { message: string }) {
  return (
    <main className="app">
      <div className="placard" role="alert">
        <Icon name="bug" className="error" />
        <h1>Faultline could not draw its window</h1>
        <p className="muted selectable">{message}</p>
        <Button variant="primary" onClick={() => location.reload()}>
          Reload
        </Button>
      </div>
    </main>
  )
}
