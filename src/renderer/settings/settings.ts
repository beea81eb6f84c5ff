import { create } from 'zustand'
import type { Settings } from '../../shared/settings.ts'
import { api } from '../api.ts'
import { attempt } from '../toasts/toasts.ts'

const stored = await api.app.settings()

export const useSettings = create<Settings>(() => stored)

export function changeSettings(change: Partial<Settings>): void {
  useSettings.setState(change)
  attempt(api.app.updateSettings(change))
}
