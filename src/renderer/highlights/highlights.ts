import { changeSettings, useSettings } from '../settings/settings.ts'
import { toast } from '../toasts/toasts.ts'

const COLOURS = 6

/** Colours a word in every log from now on, or stops colouring it. */
export function toggleHighlight(text: string): void {
  if (text.trim() === '') return toast('Select a word to highlight first.')
  const { highlights } = useSettings.getState()
  const others = highlights.filter((highlight) => highlight.text !== text)
  if (others.length < highlights.length) return changeSettings({ highlights: others })
  const unused = Array.from({ length: COLOURS }).findIndex((_, colour) => !others.some((h) => h.colour === colour))
  changeSettings({ highlights: [...others, { text, colour: unused >= 0 ? unused : others.length % COLOURS }] })
}

export function recolourHighlight(text: string): void {
  const highlights = useSettings
    .getState()
    .highlights.map((each) => (each.text === text ? { text, colour: (each.colour + 1) % COLOURS } : each))
  changeSettings({ highlights })
}
