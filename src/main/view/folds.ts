import type { LineRange, Phase } from '../../shared/analysis.ts'
import { FoldKind, type FoldOverride } from './fold-kinds.ts'
import { evidenceLines } from './evidence.ts'
import type { Plan } from './layout.ts'
import { PhaseLookup } from './phase-lookup.ts'
import { containing, outermost, single, touching } from './ranges.ts'
import type { ViewSource } from './source.ts'

export type Mode = 'focused' | 'everything' | 'filtered'

interface Closed extends FoldOverride {
  phase?: Phase
}

const phaseLookups = new WeakMap<readonly Phase[], PhaseLookup>()

// A phase is a new object after each analysis, and its end moves while the log grows.
const keyOf = ({ line, depth }: Phase): string => `${line}/${depth}`

const shown = ({ line, endLine }: LineRange): FoldOverride => ({ line, endLine, foldKind: FoldKind.None })

/** What the user has opened and closed, on top of what the mode folds by itself. */
export class Folds {
  readonly mode: Mode
  readonly #source: ViewSource
  readonly #phaseToggles = new Map<string, boolean>()
  readonly #toggledLines = new Set<number>()
  #opened: FoldOverride[] = []
  #closedDiagnostics: Closed[] = []
  #closed: Closed[] = []

  constructor(source: ViewSource, mode: Mode) {
    this.#source = source
    this.mode = mode
  }

  get phaseLookup(): PhaseLookup {
    const { phases } = this.#source
    if (!phaseLookups.has(phases)) phaseLookups.set(phases, new PhaseLookup(phases))
    return phaseLookups.get(phases)!
  }

  /** The folds as they stand. Later changes leave the plan alone. */
  plan(bookmarked: number[]): Plan {
    const pinned = outermost([...evidenceLines(this.#source), ...bookmarked].map((line) => shown(single(line))))
    const layers = this.mode === 'filtered' ? [this.#opened, pinned] : [...this.#foldLayers(), pinned]
    const inUse = layers.filter((layer) => layer.length > 0)
    return (range) => ([] as FoldOverride[]).concat(...inUse.map((layer) => touching(layer, range)))
  }

  /** The collapsed phase that hides a line, under the latest plan. */
  collapsedPhaseAt(line: number): Phase | undefined {
    return containing(this.#closed, line)?.phase
  }

  /** The opened fold that holds a line. */
  openedAt(line: number): LineRange | undefined {
    return containing(this.#opened, line)
  }

  /** The phases around a line that the user could collapse, outermost first. */
  openPhasesAt(line: number): Phase[] {
    if (this.mode === 'filtered') return []
    const trail = this.phaseLookup.around(line).filter((phase) => phase.endLine > phase.line)
    const firstCollapsed = trail.findIndex((phase) => this.#isCollapsed(phase))
    return firstCollapsed < 0 ? trail : trail.slice(0, firstCollapsed)
  }

  /** Opens lines that the mode or the filter had hidden. */
  open(range: LineRange): void {
    this.#opened = outermost([...this.#opened, shown(range)])
  }

  closeOpened(range: LineRange): void {
    this.#opened = this.#opened.filter((opened) => opened !== range)
  }

  /** Opens the collapsed phase or the folded diagnostic that hides a line. */
  openClosed(line: number): void {
    const closed = containing(this.#closed, line)
    if (closed?.phase) this.setCollapsed(closed.phase, false)
    else this.#closedDiagnostics = this.#closedDiagnostics.filter((diagnostic) => diagnostic !== closed)
  }

  closeDiagnostic(range: LineRange): void {
    this.#closedDiagnostics.push({ ...range, foldKind: FoldKind.Closed })
  }

  setCollapsed(phase: Phase, collapsed: boolean): void {
    this.#phaseToggles.set(keyOf(phase), collapsed)
    this.#toggledLines.add(phase.line)
  }

  #isCollapsed(phase: Phase): boolean {
    const toggle = this.#toggledLines.has(phase.line) ? this.#phaseToggles.get(keyOf(phase)) : undefined
    return toggle ?? (this.mode === 'focused' && phase.status === 'passed' && phase.endLine > phase.line)
  }

  #foldLayers(): FoldOverride[][] {
    const { phases, headers, breaks } = this.phaseLookup
    const collapsed = phases
      .filter((phase) => this.#isCollapsed(phase))
      .map((phase): Closed => ({ line: phase.line, endLine: phase.endLine, foldKind: FoldKind.Closed, phase }))
    this.#closed = outermost([...collapsed, ...this.#closedDiagnostics])
    if (this.mode === 'everything') return [this.#closed]
    const { closingLine, unreportedError } = this.#source.verdict ?? {}
    const closing = [unreportedError?.line, closingLine].flatMap((line) => (line ? [shown(single(line))] : []))
    return [this.#preamble(), this.#opened, closing, headers, breaks, this.#closed]
  }

  /** What comes before the first phase is set-up, unless the build failed there. */
  #preamble(): FoldOverride[] {
    const { phases, verdict } = this.#source
    const endLine = (phases[0]?.line ?? 1) - 1
    const isSetUp = endLine > 0 && verdict?.causes.every((cause) => cause.line > endLine)
    return isSetUp ? [{ line: 1, endLine, foldKind: FoldKind.Preamble }] : []
  }
}
