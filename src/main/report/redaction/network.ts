/** Host names and IP addresses. */
import { isIPv4, isIPv6 } from 'node:net'
import { pattern, type Detector } from './detector.ts'
import { PROMPT_END } from './people.ts'

const HOST = String.raw`[A-Za-z](?:[\w.-]{0,80}[A-Za-z\d])?`
/** Compilers call the platform that they run on the host. */
const NOT_A_HOST =
  /^(?:localhost|none|null|unknown|true|false|linux|x86|x64|i\d86|amd64|arm|aarch64|ppc|powerpc|riscv|s390)(?:$|[\d_.-]|v\d)/i
/** A plain word such as `gpu` means other things elsewhere. */
const isDistinctive = (host: string): boolean => host.length >= 7 || (host.length > 3 && /[\d-]/.test(host))

const host = (source: string, flags = ''): Detector => ({
  kind: 'host',
  pattern: pattern(source, `m${flags}`),
  accepts: (name) => !NOT_A_HOST.test(name) && !isIPv4(name),
  teaches: (name) => [name, name.replace(/\..*/, '')].filter(isDistinctive),
})

const NEAR_CHARS = 48
const VERSION_BEFORE =
  /(?:[a-z\d][-_]|[=<>~]=|\bver(?:sion)?\b\W{0,4}|\bcu[a-z]+\b\W{1,4}|\bv|\b(?:chrome|safari|edg)\/)$/i
const VERSION_AFTER = /^(?:[-+_][a-z\d]|\.[a-z\d])/i
const NETWORK_BEFORE =
  /(?::\/\/|\)\.\.\. |\)\||(?:\bip|addr(?:ess)?|host|server|peer|proxy|inet|dns|ping|ssh|connect\w* (?:to|from)|gateway)\W{1,4})$/i
const NETWORK_AFTER = /^(?::\d{2,5}\b|<\d+>|\/\d\d?(?![\w./])| port \d)/
/** Versions seldom start higher, and 10 is mostly a private network. */
const MAX_MAJOR_VERSION = 30
const MAX_MINOR_VERSION = 50

/** 12.9.1.4 is both a valid address and a CUDA library's version, so what stands around it decides. */
function isAddress(value: string, { input, index }: RegExpExecArray): boolean {
  if (!isIPv4(value) || /^(?:0|127|255)\./.test(value)) return false
  const before = input.slice(Math.max(0, index - NEAR_CHARS), index)
  const after = input.slice(index + value.length, index + value.length + NEAR_CHARS)
  if (NETWORK_BEFORE.test(before) || NETWORK_AFTER.test(after) || value.startsWith('192.168.')) return true
  if (VERSION_BEFORE.test(before) || VERSION_AFTER.test(after)) return false
  const [first = 0, second = 0] = value.split('.').map(Number)
  return (
    first > MAX_MAJOR_VERSION ||
    second > MAX_MINOR_VERSION ||
    (first === 10 && !/(?:\bcu[a-z]{3}|lib|tensorrt|windows|version)[^\n]*$|\/$/i.test(before))
  )
}

export const NETWORK: Detector[] = [
  host(
    String.raw`(?:host_?name|host name|node_?name|computer_?name|machine name|build ?host)['"]? {0,20}[:=] {0,20}['"]?(?<value>${HOST})(?![\w(])`,
    'i',
  ),
  host(String.raw`(?<![\w-])(?:HOST|MASTER_ADDR|SLURM_SUBMIT_HOST)=['"]?(?<value>${HOST})`),
  host(String.raw`(?:^|[\]:] ) {0,8}(?:[Hh]ost|Local host) {0,12}: {1,12}(?<value>${HOST})[ \r]{0,8}$`),
  host(String.raw`\w(?<!\bgit)@(?<value>${HOST})${PROMPT_END}`),
  host(String.raw`\bRunner name: '(?<value>${HOST})'`),
  host(String.raw`\b(?<value>ip(?:-\d{1,3}){4})\b`), // EC2 spells the address in the name
  host(String.raw`\b(?:Linux|Darwin) (?<value>${HOST}) \d+\.\d+\.\d+\S{0,80} (?:#\d|Darwin)`), // uname
  host(String.raw`(?<![\w./-])(?<value>${HOST}):\d{1,8}:\d{1,8} \[\d{1,3}\] (?:\S{1,80} )?NCCL`),
  host(String.raw`^\[(?<value>${HOST}):\d{4,8}\] (?:\*\*\*|\[ ?\d+\]|Signal|PMIX|\[\[)`), // Open MPI
  host(String.raw`\bsrun: error: (?<value>${HOST}): tasks? `),
  host(String.raw`\b(?:JOB|STEP) [\d.]{1,20} ON (?<value>${HOST}) `),
  host(String.raw`\b(?:on node|Building remotely on|Running on \S{1,80} via) (?<value>(?=\S{0,80}\d)${HOST})`),
  {
    kind: 'ip',
    pattern: pattern(String.raw`(?<![\w.])(?<value>\d{1,3}(?:\.\d{1,3}){3})(?!\w|\.\d)`),
    accepts: isAddress,
    teaches: (address) => [address],
  },
  {
    kind: 'ip',
    pattern: pattern(String.raw`(?<![\w:])(?<value>[23f][\da-f]{3}(?::[\da-f]{0,4}){1,6}:[\da-f]{1,4})(?![\w:])`, 'i'),
    accepts: (value) => isIPv6(value) && /\d/.test(value),
  },
]
