import type { Toolchain } from '../rule.ts'
import { gcc } from './gcc.ts'
export const TOOLCHAINS: readonly Toolchain[] = [gcc]
