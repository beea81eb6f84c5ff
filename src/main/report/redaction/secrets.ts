/** Tokens, keys and passwords. Nothing is hidden for looking random alone: store hashes and commits must survive. */
import { pattern, type Detector } from './detector.ts'

const TOKENS = [
  String.raw`gh[pousr]_\w{20,}|github_pat_\w{20,}`,
  String.raw`gl(?:pat|rt|dt|cbt|ptt)-[\w.-]{16,}`,
  String.raw`hf_[A-Za-z\d]{30,}|npm_[A-Za-z\d]{36}|cio[A-Za-z\d]{32}\b|pypi-Ag[\w-]{40,}|dckr_pat_[\w-]{20,}`,
  String.raw`nvapi-[\w-]{30,}|sk-(?=[\w-]{0,60}\d)[\w-]{20,}|[sr]k_(?:live|test)_\w{16,}`,
  String.raw`(?:AKIA|ASIA)[A-Z\d]{16}\b|AIza[\w-]{35}|ya29\.[\w-]{30,}`,
  String.raw`xox[abeprs]-[\w-]{10,}|(?<=hooks\.slack\.com/services/)[\w/]{20,}`,
  String.raw`(?<=/t/)[a-z]{2}-[\da-f-]{36}`, // a conda channel's
  String.raw`eyJ[\w-]{8,2000}\.eyJ[\w-]{8,8000}\.[\w-]*`,
]

const SECRET_WORD =
  'token|jwt|secret|passw(?:or)?d|passphrase|credentials?|(?:api|access|secret|private|license|account|auth|signing|encryption)[_-]?key'
const VALUE = String.raw`(?:\\?(?<quote>["'])(?<value>(?:(?!\k<quote>).){1,4000}?)\\?\k<quote>|(?<bare>[^\s"'&,;]{1,4000}))`
/** Already masked, a reference to a secret that is kept elsewhere, or a switch. */
const NO_SECRET = /^(?:[*x.]+$|\[|[$%<({=/~]| |(?:true|false|none|null|nil|yes|no|on|off|read|write|redacted|\d)\W?$)/i
/** Hiding the name of a secret's variable would also hide the message that it is not set. */
const VARIABLE_NAME = /^[A-Z_]+_(?:TOKEN|PASSWORD|SECRET|KEY)$/
/** One key in 64 starts with a slash, as a path does. */
const BASE64 = /^(?=.*[A-Z])(?=.*\d)[A-Za-z\d+/]{16,}={0,2}$/

const looksRandom = (value: string): boolean => value.length >= 12 && /\d/.test(value) && /^[\w+/=.-]+$/.test(value)

/** A word such as `postgres` may be a password, and is still no secret elsewhere. */
const teaches = (value: string): string[] => (value.length >= 6 && !/^[a-z]+$|^\d+$/.test(value) ? [value] : [])

const isHarmless = (value: string): boolean =>
  VARIABLE_NAME.test(value) || (NO_SECRET.test(value) && !BASE64.test(value))

const secret = (source: string, flags = '', accepts: Detector['accepts'] = () => true): Detector => ({
  kind: 'secret',
  pattern: pattern(source, flags),
  accepts: (value, match) => !isHarmless(value) && accepts(value, match),
  teaches,
})

/** Source code and compilers talk of tokens too: `token = next()`, `unexpected token: foo`, `password=password`. */
function isAssignedSecret(value: string, { groups = {} }: RegExpExecArray): boolean {
  const { name = '', operator = '', bare } = groups
  if (looksRandom(value)) return true
  if (bare !== undefined && (/[([]/.test(value) || new RegExp(`(?:${SECRET_WORD})\\W*$`).test(value))) return false
  if (name === name.toUpperCase() || operator === '=') return true
  return !/token/i.test(name) && (bare === undefined || !/^[A-Za-z]+\W?$/.test(value))
}

export const SECRETS: Detector[] = [
  secret(String.raw`(?<![A-Za-z\d])(?<value>${TOKENS.join('|')})`),
  secret(String.raw`://[^\s/:@]{0,128}:(?<value>[^\s/]{1,512})@`),
  secret(String.raw`://(?<value>[\w-]{32,256})@`),
  secret(
    String.raw`(?:authorization['"]?[:=] {0,4}['"]?(?:\w{3,12} )?|\bbearer )(?<value>[\w+/=.~-]{8,})`,
    'i',
    (value) => !/^[A-Z]?[a-z]+$/.test(value),
  ),
  secret(
    String.raw`(?<name>${SECRET_WORD})\\?["']?(?<operator> {0,4}(?:=>|[:=]) {0,4})(?!:)${VALUE}`,
    'i',
    isAssignedSecret,
  ),
  // In a dump of the environment nothing is quoted, so punctuation is part of the password.
  secret(String.raw`PASS(?:W(?:OR)?D|PHRASE)=(?<value>[^\s"'\\]{0,256}[^\s"'\\,;&)\]])`),
  secret(String.raw`(?:TOKEN|SECRET|PASSWORD|API_KEY)(?:_[A-Z\d]{1,20}){1,4}(?:=|: )${VALUE}`, '', (value) =>
    /^(?=.*\d)(?=.*[a-z])\S{8,}$/i.test(value),
  ),
  secret(String.raw`(?:"auth"|\bx-[\w-]{1,30}-(?:api|key|auth)): ?${VALUE}`, 'i', looksRandom),
  secret(String.raw`\bCookie: (?<value>[\w.-]{1,64}=[^\n"']{1,4000})`, 'i'),
  secret(String.raw`<(?:${SECRET_WORD})>(?<value>[^<\n]{1,4000})</`, 'i'),
  secret(String.raw`\bmachine \S{1,200} login \S{1,200} password (?<value>\S{1,256})`), // .netrc
  secret(String.raw`[A-Z\d]_(?:KEY|PASS|PWD|PAT|AUTH)=${VALUE}`),
  secret(String.raw`--(?:[a-z]{1,20}-)?(?:${SECRET_WORD}) (?!-)${VALUE}`),
  secret(String.raw`[?&](?:sig|signature|key|auth|jwt|X-Amz-Signature)=(?<value>[^\s"'&]{8,})`, 'i'),
  secret(
    String.raw`(?<= (?:-u|--user) ['"]?)[\w.@-]{1,64}:(?<value>[^\s"']{1,256})`,
    '',
    (value) => !/^\d+$/.test(value),
  ),
  secret(String.raw`\b(?:login(?: \S{1,200}){0,4}?|sshpass) -p (?<value>\S{1,256})`),
  secret(String.raw`\bmysql(?:admin|dump)?(?: \S{1,200}){0,6}? -p(?<value>\S{1,256})`),
  {
    kind: 'secret',
    pattern: pattern(
      String.raw`-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?<value>[^]{1,12000}?)(?=-----END|$)`,
    ),
    // An excerpt is redacted a line at a time, and may start in the middle of the key.
    teaches: (key) => key.match(/[A-Za-z\d+/]{40,}={0,2}|[A-Za-z\d+/]{6,}={1,2}(?=\s)/g) ?? [],
  },
]
