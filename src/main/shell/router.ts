import { z, type ZodType } from 'zod'
import type { AppApi } from '../../shared/app.ts'
import { AREA_ARGUMENTS, type LogAreas } from '../../shared/contract.ts'
import { InputError } from '../../shared/input-error.ts'
import type { LogId } from '../../shared/log.ts'

type Methods = Record<string, (...args: unknown[]) => Promise<unknown>>

export interface Handlers {
  app: AppApi
  /** Throws unless the user has that log open. */
  areasOf(logId: LogId): LogAreas
}

const callSchema = z.tuple([z.keyof(z.object(AREA_ARGUMENTS)), z.string(), z.array(z.unknown())])

function checked<Args>(schema: ZodType<Args>, args: unknown, call: string): Args {
  const { data, error } = schema.safeParse(args)
  if (error) throw new InputError(`Invalid arguments for ${call}: ${error.issues[0]?.message}`)
  return data
}

/** Passes a call from the window to its handler, but only one that the contract has, with the arguments it allows. */
export async function route(handlers: Handlers, message: unknown[]): Promise<unknown> {
  const [area, method, args] = checked(callSchema, message, 'a call')
  const name = `${area}.${method}`
  const schemas: Record<string, ZodType<unknown[]>> = AREA_ARGUMENTS[area]
  const schema = Object.hasOwn(schemas, method) ? schemas[method] : undefined
  if (!schema) throw new InputError(`There is no call ${name}`)

  const target: object = area === 'app' ? handlers.app : handlers.areasOf(checked(z.int(), args[0], name))[area]
  const own = checked(schema, area === 'app' ? args : args.slice(1), name)
  return (target as Methods)[method]?.(...own)
}
