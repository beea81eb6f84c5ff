import { getSystemErrorMap } from 'node:util'
import { InputError } from '../../shared/input-error.ts'

export function isSystemError(error: unknown): error is NodeJS.ErrnoException & { errno: number } {
  return error instanceof Error && 'syscall' in error && 'errno' in error
}

/** For `catch`: says what could not be done, and the system's reason. Any other error passes through. */
export function explainAs(failure: string): (error: unknown) => never {
  return (error) => {
    if (!isSystemError(error)) throw error
    const reason = getSystemErrorMap().get(error.errno)?.[1] ?? error.code
    throw new InputError(`${failure}: ${reason}`)
  }
}
