/** The only IPC channels. What travels on them is typed in src/shared/contract.ts. */
export const CALL_CHANNEL = 'faultline:call'
export const DROP_CHANNEL = 'faultline:drop'
export const EVENT_CHANNEL = 'faultline:event'

/** A failure travels as a value, because Electron would put the channel's name before a thrown error's message. */
export type Reply = { value: unknown } | { error: string }
