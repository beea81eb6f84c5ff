import { api } from '../api.ts'
import { clamp } from '../clamp.ts'
import { logView } from '../navigation/navigation.ts'
import { changeSettings, useSettings } from '../settings/settings.ts'
import { type Tab, updateTab } from '../tabs/tabs.ts'
import { toast } from '../toasts/toasts.ts'

export const FONT_SIZES = { min: 8, normal: 13, max: 40 }

export function zoom(step: number): void {
  changeSettings({ fontSize: clamp(useSettings.getState().fontSize + step, FONT_SIZES.min, FONT_SIZES.max) })
}

/** A touchpad's pinch comes as many small turns of the wheel, which add up to a step. */
const WHEEL_PIXELS_PER_STEP = 50
let wheelPixels = 0

export function zoomByWheel({ ctrlKey, deltaY }: Pick<WheelEvent, 'ctrlKey' | 'deltaY'>): void {
  if (!ctrlKey) return
  wheelPixels += deltaY
  if (Math.abs(wheelPixels) < WHEEL_PIXELS_PER_STEP) return
  zoom(-Math.sign(wheelPixels))
  wheelPixels = 0
}

/** Asking for the mode that is already on undoes the folds opened and closed by hand. */
export function setFocused(tab: Tab, focused: boolean): void {
  if (tab.focused === focused) logView.current?.resetFolds()
  else updateTab(tab.id, { focused })
}

/** Turns following on or off, or resumes it where scrolling up has paused it. */
export async function toggleFollow({ id, log, followPaused }: Tab): Promise<void> {
  const on = !log.following || followPaused
  updateTab(id, { untouched: false })
  if (on !== log.following) await api.log.follow(id, on)
  if (on) logView.current?.scrollToEnd()
}

export async function saveView({ id }: Tab): Promise<void> {
  const path = await api.app.saveView(id)
  if (path) toast(`Saved ${path}`)
}
