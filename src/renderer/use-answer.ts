import { useEffect, useRef, useState } from 'react'

/**
 * The latest answer to a question for main, asked again whenever `ask` or `version` changes. The last answer stays
 * until a newer one comes, so nothing flickers, and a busy log that changes faster than it answers still shows.
 */
export function useAnswer<Answer>(ask: () => Promise<Answer>, version?: unknown): Answer | undefined {
  const [latest, setLatest] = useState<{ turn: number; answer: Answer }>()
  const turns = useRef(0)

  useEffect(() => {
    const turn = ++turns.current
    ask().then(
      (answer) => setLatest((shown) => (shown && shown.turn > turn ? shown : { turn, answer })),
      // The log was closed or has failed, and its tab says so.
      () => undefined,
    )
  }, [ask, version])

  return latest?.answer
}
