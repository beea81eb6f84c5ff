import { create } from 'zustand'

interface Toast {
  text: string
  kind: 'info' | 'error'
}

const INFO_MS = 3000

/** Only the latest toast shows. An error stays until it is dismissed or replaced. */
export const useToast = create<{ current?: Toast }>(() => ({}))

export const dismissToast = () => useToast.setState({ current: undefined })

export function toast(text: string, kind: Toast['kind'] = 'info'): void {
  const shown = { text, kind }
  useToast.setState({ current: shown })
  if (kind === 'info') setTimeout(() => useToast.getState().current === shown && dismissToast(), INFO_MS)
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

/** Starts work that nothing waits for, and tells the user if it fails. */
export function attempt(work: Promise<unknown> | void): void {
  work?.catch((error: unknown) => toast(messageOf(error), 'error'))
}
