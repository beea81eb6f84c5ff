import type { ReactNode } from 'react'

/** A titled list in the sidebar, which is left out while it is empty. */
export function Section({ title, children }: { title: string; children: ReactNode[] }) {
  if (children.length === 0) return null
  return (
    <section aria-label={title}>
      <h2 className="caption">{title}</h2>
      {children}
    </section>
  )
}
