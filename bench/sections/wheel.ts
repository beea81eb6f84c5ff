import assert from 'node:assert/strict'
import { partsOf } from '../../e2e/support/window.ts'
import type { Bench, Section } from '../bench.ts'
import type { Log } from '../logs/log.ts'
import { percentile95 } from '../statistics.ts'
import { atMost, compared } from '../table.ts'
import { AppWindow } from '../window/app-window.ts'
import { type Frame, framesDuring } from '../window/frames.ts'
import { INDEXED, TEXT } from '../window/sights.ts'

/** A hard spin: three notches to a frame. */
const PIXELS_PER_TURN = 360
const TURNS = 120

async function spin(window: AppWindow, isDone: () => Promise<boolean>): Promise<Frame[]> {
  const { x, y } = await window.pointIn('.log-editor')
  await window.page.mouse.move(x, y)
  const frames = await framesDuring(window.page, async () => {
    do {
      for (let turn = 0; turn < TURNS; turn++) await window.page.mouse.wheel(0, PIXELS_PER_TURN)
    } while (!(await isDone()))
  })
  assert.ok(frames.at(-1)!.topLine > frames[0]!.topLine + TURNS, 'the wheel did not scroll the log')
  return frames
}

async function framesAtRest(bench: Bench, log: Log): Promise<Frame[]> {
  await using window = await AppWindow.showing(log, await bench.indexedHome(log))
  await window.choose('Show everything')
  await partsOf(window.page).goToLine(Math.ceil(log.lines / 3))
  await window.settle()
  return await spin(window, async () => true)
}

/** From the first text until the index is whole. */
async function framesWhileIndexing(bench: Bench, log: Log): Promise<Frame[]> {
  await using window = await AppWindow.empty(bench.coldHome())
  await window.drop(log, { text: TEXT })
  await window.choose('Show everything')
  const frames = await spin(window, () =>
    window.page.locator(INDEXED.selector, { hasText: INDEXED.pattern }).isVisible(),
  )
  const busy = frames.filter(({ isIndexed }) => !isIndexed)
  assert.ok(busy.length > 0, 'the log was indexed before the wheel turned: give it more --megabytes')
  return busy
}

async function framesOfRuns(runs: number, run: () => Promise<Frame[]>): Promise<Frame[]> {
  const frames: Frame[] = []
  for (let count = 0; count < runs; count++) frames.push(...(await run()))
  return frames
}

export const wheel: Section = async function* (bench) {
  const { runs } = bench.options
  const [log, small] = [await bench.mainLog(), await bench.logOfSize(1)]
  const frameTime = (frames: Frame[]): number => percentile95(frames.map(({ ms }) => ms))
  const baseline = frameTime(await framesOfRuns(runs, () => framesAtRest(bench, small)))
  for (const [name, framesOf] of [
    ['Wheel', framesAtRest],
    ['Wheel while indexing', framesWhileIndexing],
  ] as const) {
    const frames = await framesOfRuns(runs, () => framesOf(bench, log))
    const blankRows = frames.reduce((sum, frame) => sum + frame.blankRows, 0)
    yield compared(`${name}: frame time, p95`, { ours: frameTime(frames), peer: ['1 MB log', baseline], limit: 1.5 })
    yield atMost(`… blank rows in ${frames.length} frames`, blankRows, 0)
  }
}
