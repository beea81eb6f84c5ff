import { InputError } from '../../shared/input-error.ts'

export const DEFAULT_MAX_BYTES = 100e9
export const MAX_ENTRIES = 50_000

/** A size as the limit's setting spells it. */
function sizeOf(bytes: number): string {
  if (bytes >= 1e9) return `${Number((bytes / 1e9).toFixed(1))} GB`
  return bytes >= 1e6 ? `${Number((bytes / 1e6).toFixed(1))} MB` : `${bytes} bytes`
}

export function tooLarge(label: string, maxBytes: number): InputError {
  return new InputError(`${label} unpacks to more than ${sizeOf(maxBytes)}, the limit on a decoded log's size`)
}

export function tooManyEntries(label: string): InputError {
  return new InputError(`${label} has more than ${MAX_ENTRIES.toLocaleString('en')} entries: open the log itself`)
}

export function noRoom(label: string, folder: string, freeBytes: number): InputError {
  return new InputError(`Not enough free disk to unpack ${label}: ${folder} has ${sizeOf(freeBytes)} left`)
}
