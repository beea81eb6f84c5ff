/** A container's runtime stores a line as several records if it is long, or was written bit by bit. */
import { Rejoiner } from './rejoiner.ts'

/** Docker and containerd cut a line into pieces of this many bytes. */
export const PIECE_BYTES = 16 * 1024

/** `P` marks a partial record, and `F` a line's last or only one. */
const CRI = /^(?<head>\d\S+ (?<stream>stdout|stderr) )(?<tag>[PF])(?: (?<text>.*))?$/s
/** `json-file`. A line's last record ends in a line feed. */
const DOCKER = /^(?<head>\{"log": ?")(?<text>.*)(?<tail>", ?"stream": ?"(?<stream>stdout|stderr)".*)/s
const ENDS_IN_LINE_FEED = /(?<!\\)(?:\\\\)*\\n$/
const HOLDS_RETURN = /(?<!\\)(?:\\\\)*\\r/

/** A record is its head, its text and its tail. Docker's text stays escaped. */
interface Piece {
  head: string
  text: string
  tail: string
  stream: string
  endsLine: boolean
}

function pieceOf(line: string): Piece | undefined {
  const { head, text = '', tail = '', stream = '', tag } = (CRI.exec(line) ?? DOCKER.exec(line))?.groups ?? {}
  if (head === undefined) return undefined
  if (tag) return { head: `${head}F `, text, tail, stream, endsLine: tag === 'F' }
  return { head, text, tail, stream, endsLine: ENDS_IN_LINE_FEED.test(text) }
}

export class PartialRecordRejoiner extends Rejoiner {
  continues(line: number): boolean {
    const above = pieceOf(this.shown(line - 1))
    // A progress bar may be redrawn over thousands of records, each of which reads well by itself.
    if (!above || above.endsLine || HOLDS_RETURN.test(above.text)) return false
    return above.stream === pieceOf(this.shown(line))?.stream
  }

  protected join(text: string, line: number): string {
    const [start, piece] = [pieceOf(text), pieceOf(this.shown(line))]
    return start && piece ? start.head + start.text + piece.text + start.tail : text
  }
}

/** Some collectors drop the line feed of every record, so it takes a partial record that a last one follows. */
export function hasPartialRecords(lines: string[]): boolean {
  const pieces = lines.map(pieceOf)
  return pieces.some((piece, at) => piece?.endsLine === false && pieces[at + 1]?.endsLine)
}
