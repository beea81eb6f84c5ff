import type { Page } from '@playwright/test'
import axe from 'axe-core'
import { everyState } from './support/states.ts'
import { expect, test } from './support/test.ts'

async function seriousViolations(page: Page): Promise<string[]> {
  const { violations } = await page.evaluate<axe.AxeResults>('axe.run({ resultTypes: ["violations"], preload: false })')
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) =>
      nodes.map(({ target, failureSummary }) => `${id} at ${target.join()}: ${failureSummary}`),
    )
}

for (const theme of ['light', 'dark'] as const) {
  test(`axe-core finds nothing serious in any state of the ${theme} theme`, async ({ app, writeLog }, testInfo) => {
    test.slow()
    await app.setTheme(theme)
    await app.resize(1440, 840)
    await app.page.evaluate(axe.source)
    for await (const state of everyState(app, writeLog)) {
      expect.soft(await seriousViolations(app.page), state).toEqual([])
      // Left in test-results/, for looking over after a change to the window.
      await app.page.screenshot({ path: testInfo.outputPath(`${theme}-${state}.png`) })
    }
  })
}
