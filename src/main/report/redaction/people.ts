/** User names and e-mail addresses. */
import { pattern, wordsOf, type Detector } from './detector.ts'

/** Accounts and folders that are nobody's name. Hiding them would only hide what kind of machine this was. */
const NOBODY = wordsOf(`
  admin administrator all app appveyor azureuser bin build buildbot buildd builder buildkite buildkite-agent builds cache
  ci circleci conda containeradministrator cuda data debian default dev docker ec2-user false git github gitlab-runner
  guest home include jenkins jobs jovyan lib linuxbrew local mambauser me mockbuild name nixbld nobody node none null
  nvidia opt postgres project projects public root runner runner~1 runneradmin scratch share shared software spack src
  task temp test tests tmp travis true ubuntu unknown user username users usr vagrant vscode vssadministrator vsts work
  worker workspace www-data you`)

/** Names that are also words of code or prose. They are hidden only where a path or a prompt shows them to be names. */
const ALSO_WORDS = wordsOf(`
  art ben bill can chip dan dean don drew eve gene grant ion jack job lee long main make mark max may min page pat per
  ray rob sam sin sum sun tan van will`)

const FILE_NAME =
  /\.(?:[cho]|cc|cpp|cuh?|hpp|so|a|py|rb|rs|go|[jt]sx?|vue|php|s?css|html?|erb|json|ya?ml|xml|txt|log|md|sh|png|svg|jpg|exe|dll|lib|obj|service|socket|slice|patch)$/i

const NAME = String.raw`[\p{L}\p{N}](?:[\p{L}\p{N}._~-]{0,38}[\p{L}\p{N}])?`
/** Where no path goes on after it, only capitals tell a surname from the rest of the sentence. */
const WINDOWS_NAME = [
  String.raw`${NAME}(?:(?:\.? |'|%20)${NAME}){1,3}(?=[\\/"])`,
  String.raw`${NAME}(?: (?=\p{Lu})${NAME}){1,3}(?=[>';\r\n]|$)`,
  NAME,
].join('|')
/** Clusters and domains put a level between: /home/users/ada, /global/homes/a/ada, /home/corp.example.com/ada. */
const BETWEEN = String.raw`(?:users/|(?<initial>[a-z])/(?=\k<initial>)|[\w.-]{1,60}\.(?:com|org|net|edu|local)/|[A-Z]{2,15}\\{1,2}(?![nrt]\b))?`
/** What follows `ada@host` in the prompts of bash, zsh and Git for Windows. */
export const PROMPT_END = String.raw`(?::~|:/(?!/)| [^\s\]]{1,80}\][$#]| \S{1,80} % | MINGW\d\d )`

const isSomebody = (name: string): boolean =>
  !NOBODY.has(name.toLowerCase()) && !FILE_NAME.test(name) && /\p{L}/u.test(name)
const isOnlyAName = (name: string): boolean => name.length > 2 && !ALSO_WORDS.has(name.toLowerCase())

/** Not git's own account, a file such as `icon@2x.png`, or the end of a URL's password and its host. */
function isAddress(value: string, { input, index }: RegExpExecArray): boolean {
  const isInUrl = /:\/\/[^\s/]*$/.test(input.slice(Math.max(0, index - 200), index))
  return !isInUrl && !value.startsWith('git@') && !FILE_NAME.test(value.replace(/\.(?:cc|rs|sh)$/, ''))
}

const user = (source: string): Detector => ({
  kind: 'user',
  pattern: pattern(source, 'u'),
  accepts: isSomebody,
  // "Ada Lovelace" is also "Lovelace".
  teaches: (name) => [name, ...name.split(/ |%20/)].filter((part) => isSomebody(part) && isOnlyAName(part)),
})

export const PEOPLE: Detector[] = [
  user(
    String.raw`(?:\b[A-Za-z]:[\\/]{1,4}|/(?:mnt/|cygdrive/)?[a-z]/)(?:[Uu]sers|USERS)[\\/]{1,4}(?<value>${WINDOWS_NAME})`,
  ),
  user(String.raw`\bUSERNAME=(?<value>${WINDOWS_NAME})`),
  user(String.raw`\\/?home\\{1,4}/?(?<value>${NAME})`), // WSL, MSYS2, and JSON that escapes slashes
  user(String.raw`/(?:homes?\d{0,2}|Users|scratch\d{0,2})/${BETWEEN}(?<value>${NAME})`),
  user(String.raw`(?:_bazel_|pytest-of-|torchinductor_|/per-user/|/run/media/|/data/users/)(?<value>${NAME})`),
  user(String.raw`\buid=\d{4,10}\((?<value>${NAME})\)`),
  user(
    String.raw`\b(?:USER|LOGNAME|USERNAME|SUDO_USER|SLURM_JOB_USER|PBS_O_LOGNAME)(?:=|['"]?: )['"]?(?<value>${NAME})`,
  ),
  user(String.raw`(?<=^|[\s\[])(?<value>${NAME})@[\w.-]{1,64}${PROMPT_END}`),
  user(String.raw`://(?!oauth2|x-access-token|gitlab-ci-token|__token__)(?<value>${NAME})(?::[^\s/@]{1,256})?@`),
  {
    kind: 'email',
    pattern: pattern(
      String.raw`(?<![\wÀ-ɏ.%+/@-])(?<value>[\wÀ-ɏ][\wÀ-ɏ.%+-]{0,63}(?:@|%40)(?:[a-z\d-]{1,63}\.){1,6}[a-z]{2,24})(?![\w-]|\.\w)`,
      'i',
    ),
    accepts: isAddress,
  },
]
