import { expect, test } from 'vitest'
import { FIXTURES } from './testing/fixtures.ts'
import { measureRobustness } from './testing/robustness.ts'

for (const [claim, { held, tried, broken }] of Object.entries(measureRobustness(FIXTURES, { seed: 1, cutsEach: 10 }))) {
  test(`${claim}, 95 times in 100`, () => {
    expect(tried).toBeGreaterThan(100)
    expect(held / tried, broken.join(', ')).toBeGreaterThanOrEqual(0.95)
  })
}
