/** Makes lines whole again that were broken into several lines of the file. */

/** Rules see no more of a line than this many pieces hold. */
export const MOST_PIECES = 30
/** The `indent` of a further piece of a line: deeper than any other, so that it goes with whatever its first piece is. */
export const FURTHER_PIECE = 254

export abstract class Rejoiner {
  /** Gives nothing but an empty text for a line that there is not. */
  protected readonly shown: (line: number) => string

  constructor(shown: (line: number) => string) {
    this.shown = shown
  }

  /** The line itself, unless it is a further piece. */
  firstPieceOf(line: number): number {
    let first = line
    while (line - first < MOST_PIECES && this.continues(first)) first--
    return first
  }

  /** A line as shown, with its further pieces. Nothing if it has none. */
  whole(line: number): string | undefined {
    let whole: string | undefined
    for (let next = line + 1; next < line + MOST_PIECES && this.continues(next); next++) {
      whole = this.join(whole ?? this.shown(line), next)
    }
    return whole
  }

  /** Whether a line goes on from the one above. It depends on those two alone, so it does not matter where a block begins. */
  abstract continues(line: number): boolean

  /** Adds a further piece to those before it. */
  protected abstract join(text: string, line: number): string
}
