import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { z } from 'zod'

/** What a command line asks for. A second launch hands this to the running window. */
const launchSchema = z.object({
  files: z.array(z.object({ path: z.string(), line: z.int().min(1).optional() })),
  /** The file to which standard input is being copied, and the folder in which the pipeline runs. */
  pipe: z.object({ path: z.string(), folder: z.string(), ended: z.boolean() }).optional(),
})

export type Launch = z.infer<typeof launchSchema>

/** Electron garbles handed-over data that has a space in a string beyond Latin-1, and then kills the running window. */
export function packLaunch(launch: Launch): { packed: string } {
  return { packed: Buffer.from(JSON.stringify(launch)).toString('base64') }
}

export function unpackLaunch(data: unknown): Launch | undefined {
  const packed = z.object({ packed: z.base64() }).safeParse(data).data?.packed
  return packed ? launchSchema.safeParse(JSON.parse(Buffer.from(packed, 'base64').toString())).data : undefined
}

export const STANDARD_INPUT = '-'
const WITH_LINE = /^(.+):(\d{1,15}):?$/s
const WITH_LINE_AND_COLUMN = /^(.+):(\d{1,15}):\d+:?$/s

/** The arguments that are not Chromium's switches. */
export function operandsOf(args: string[]): string[] {
  const end = args.includes('--') ? args.indexOf('--') : args.length
  const isOperand = (arg: string): boolean => arg === STANDARD_INPUT || !arg.startsWith('-')
  return [...args.slice(0, end).filter(isOperand), ...args.slice(end + 1)]
}

/** `FILE`, `FILE:LINE` or `FILE:LINE:COLUMN`. A name can end in a time, so a reading that finds a file wins. */
export function fileOf(operand: string, folder: string): Launch['files'][number] {
  const plain = { path: resolve(folder, operand) }
  const withLine = [WITH_LINE, WITH_LINE_AND_COLUMN].flatMap((form) => {
    const [, file, line] = form.exec(operand) ?? []
    return file ? [{ path: resolve(folder, file), line: Math.max(1, Number(line)) }] : []
  })
  return [plain, ...withLine].find(({ path }) => existsSync(path)) ?? withLine.at(-1) ?? plain
}
