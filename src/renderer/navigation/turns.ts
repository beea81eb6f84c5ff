/** Runs steps one after another, so that each of several quick key presses starts where the one before ended. */
export function takingTurns(): (step: () => Promise<void>) => Promise<void> {
  let lastStep: Promise<unknown> = Promise.resolve()
  return (step) => {
    const result = lastStep.then(step)
    lastStep = result.catch(() => undefined)
    return result
  }
}
