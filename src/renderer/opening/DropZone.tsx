import { useEffect, useState } from 'react'
import { api } from '../api.ts'
import { Icon } from '../controls/Icon.tsx'
import { attempt, whileBusy } from '../toasts/toasts.ts'

/** Makes the whole window take dropped files, and says so while some are over it. */
export function DropZone() {
  const [over, setOver] = useState(false)

  useEffect(() => {
    const mounted = new AbortController()
    // Captured, so that Monaco never takes a drop for text to insert.
    const onFiles = (type: 'dragenter' | 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void) => {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes('Files')) return
        event.preventDefault()
        event.stopPropagation()
        handle(event)
      }
      window.addEventListener(type, listener, { capture: true, signal: mounted.signal })
    }
    onFiles('dragenter', () => setOver(true))
    onFiles('dragover', () => setOver(true))
    onFiles('dragleave', ({ relatedTarget }) => setOver(relatedTarget !== null))
    onFiles('drop', ({ dataTransfer }) => {
      setOver(false)
      attempt(whileBusy('Looking for logs…', api.openDropped([...(dataTransfer?.files ?? [])])))
    })
    return () => mounted.abort()
  }, [])

  if (!over) return null
  return (
    <div className="drop-zone">
      <div className="placard">
        <Icon name="arrow-circle-down" />
        <h1>Drop to open</h1>
      </div>
    </div>
  )
}
