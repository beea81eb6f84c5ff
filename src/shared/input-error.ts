/** A problem with what the user gave us. Its message is one line, names the cause, and is shown as it is. */
export class InputError extends Error {
  override readonly name = 'InputError'
}
