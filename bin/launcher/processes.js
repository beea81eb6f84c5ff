import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { constants } from 'node:os'

/** @typedef {import('node:child_process').SpawnOptions} SpawnOptions */

const FORWARDED_SIGNALS = /** @type {const} */ (['SIGTERM', 'SIGHUP'])

/**
 * Runs a program on this terminal, and answers with its exit code as a shell would give it.
 * @param {string} program
 * @param {string[]} args
 * @param {SpawnOptions} [options]
 * @returns {Promise<number>}
 */
export async function exitCodeOf(program, args, options) {
  const child = spawn(program, args, { stdio: 'inherit', ...options })
  const forward = (/** @type {NodeJS.Signals} */ signal) => void child.kill(signal)
  for (const signal of FORWARDED_SIGNALS) process.on(signal, forward)
  try {
    await once(child, 'close')
  } finally {
    for (const signal of FORWARDED_SIGNALS) process.off(signal, forward)
  }
  return child.signalCode ? 128 + constants.signals[child.signalCode] : Number(child.exitCode)
}

/**
 * Like `exitCodeOf`, but a failure throws.
 * @param {string} program
 * @param {string[]} args
 * @param {SpawnOptions} [options]
 */
export async function run(program, args, options) {
  const code = await exitCodeOf(program, args, options)
  if (code !== 0) throw new Error(`\`${[program, ...args].join(' ')}\` exited with ${code}`)
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error)
}

/** @param {unknown} error */
export function reportFailure(error) {
  console.error(`faultline: ${messageOf(error)}`)
  process.exitCode = 2
}
