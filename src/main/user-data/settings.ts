import { DEFAULT_SETTINGS, settingsSchema, type Settings } from '../../shared/settings.ts'
import { StoredFile } from './stored-file.ts'

// Only what the user changed is stored, so a later default reaches everyone who did not choose.
const file = new StoredFile<Partial<Settings>>('settings.json', settingsSchema.partial().loose(), {})

export async function readSettings(): Promise<Settings> {
  return { ...DEFAULT_SETTINGS, ...(await file.read()) }
}

export async function updateSettings(change: Partial<Settings>): Promise<Settings> {
  return { ...DEFAULT_SETTINGS, ...(await file.update((settings) => ({ ...settings, ...change }))) }
}
