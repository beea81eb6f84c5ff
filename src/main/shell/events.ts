import type { Events } from '../../shared/contract.ts'

/** Sends an event to the window. */
export type Emit = <Name extends keyof Events>(name: Name, event: Events[Name]) => void
