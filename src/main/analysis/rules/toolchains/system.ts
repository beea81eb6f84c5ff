import type { Toolchain } from '../rule.ts'

/** The shell, the kernel and the small tools that every build calls. */
export const system: Toolchain = {
  tool: 'system',
  rules: [
    {
      id: 'trace',
      role: 'command',
      pattern: /^\++ (?!CategoryInfo|Fully|\||~)\S|^\$ \S|^(?:echo|printf) .*["']|^(?:test|if) .*; ?(?:\\|then.*)$/,
      matches: ['+ echo "error: none"', '$ make check'],
      rejects: ['+1 for this'],
    },
    {
      id: 'comment',
      role: 'chatter',
      pattern: /^#(?:!|SBATCH| +(?![Ff]ail|FAIL|ERROR|Looks like|Out of bounds)\S)/,
      matches: ['# a.cu(3): error: this used to fail'],
      rejects: ['#   Failed test'],
    },
    {
      id: 'script',
      role: 'chatter',
      pattern: /^(?:declare -x|export) \w+=|^[A-Z][A-Z0-9_]+=[^\s"']*(?: \\|$|["'].*)/,
      fallback: true,
      matches: ['CUDA_HOME=/usr/local/cuda'],
      rejects: ['N=3 is too small'],
    },
    {
      id: 'harmless',
      role: 'ignore',
      pattern:
        /from LD_PRELOAD cannot be preloaded|\bkill: \(\d+\)(?::| -) No such process|^Failed to (?:open connection to "system" message|connect to) bus|^update-alternatives: error: no alternatives/,
      matches: [
        'update-alternatives: error: no alternatives for cc',
        './run.sh: line 30: kill: (71) - No such process',
        "ERROR: ld.so: object 'a.so' from LD_PRELOAD cannot be preloaded: ignored.",
      ],
      rejects: ['kill: (71) - Operation not permitted'],
    },
    {
      id: 'signal',
      role: 'consequence',
      kind: 'crash',
      telling: true,
      pattern:
        /(?:^|(?<=[\]%|]|\/s|\.\.\.))(?:\S+: line \d+: +\d+ |\[\d+\]\S* +(?:\d+ +)?)?(?<message>(?:Segmentation fault|Killed|Illegal instruction|Bus error|Floating point exception|Terminated$)(?:: \d+)?(?: +\(core dumped\))?)(?:$| {2,}\S|(?<=\)) )/,
      crash: true,
      advice: {
        withoutBacktrace: 'For a crash, run the program under gdb or open its core dump. For a kill, look in `dmesg`.',
      },
      matches: [
        'Killed',
        '9/20 [00:01<00:02, 3.1it/s]Killed',
        './run.sh: line 3:  711 Segmentation fault      (core dumped) ./app',
      ],
      rejects: ['Killed 3 stale workers'],
    },
    {
      id: 'terminated',
      role: 'error',
      // A launcher stops the other ranks when one has failed.
      symptom: true,
      pattern: /^\w*(?:Error|Exception): .*(?:Termination signal|\bSIGTERM\b)/,
      matches: ['FatalError: `Termination signal` is detected by the operating system.'],
      rejects: ['Installed a handler for SIGTERM'],
    },
    {
      id: 'aborted',
      role: 'consequence',
      kind: 'crash',
      telling: true,
      symptom: true,
      crash: true,
      advice: { withoutBacktrace: 'Run the program under gdb, or open its core dump.' },
      deliberate: true,
      pattern:
        /(?:^|(?<=[\]%|]|\/s|\.\.\.))(?:\S+: line \d+: +\d+ |\[\d+\]\S* +(?:\d+ +)?)?(?<message>(?:Aborted|Abort trap|SIGABRT$)(?:: \d+)?(?: +\(core dumped\))?)(?:$| {2,}\S|(?<=\)) )/,
      matches: ['SIGABRT', 'Aborted (core dumped)', 'Abort trap: 6'],
      rejects: ['Aborted transactions: 0'],
    },
    {
      id: 'out-of-memory',
      role: 'fatal',
      kind: 'host-memory',
      pattern: /Out of memory: Kill(?:ed)? process.*|cgroup out of memory.*|\bOOMKilled\b(?!"?: false)/,
      matches: ['Out of memory: Killed process 711 (cc1plus)'],
      rejects: ['Out of memory handling is on'],
    },
    {
      id: 'disk-full',
      role: 'fatal',
      kind: 'disk',
      fallback: true,
      oneCause: true,
      pattern: /[Nn]o space left on device|Disk quota exceeded/,
      matches: ["cp: error writing 'a': No space left on device"],
      rejects: ['space left on device: 3 GB'],
    },
    {
      id: 'not-found',
      role: 'error',
      kind: 'dependency',
      pattern:
        /: [Cc]ommand not found|^\S*sh: (?:\d+: |line \d+: )?\S+ not found$|^\S+: \d+: \S+ not found$|is not recognized as an internal or external command|^g?make(?:\[\d+\])?: \S+ (?:No such file or directory|Permission denied)|^(?:\/usr\/bin\/)?env: \S+ No such file|executable file not found in|^unable to execute '.*': No such file|execvp\(.*\)"?: No such file/,
      matches: [
        'sandbox.cc:80: "execvp(gcc, ...)": No such file or directory',
        "unable to execute 'nvcc': No such file or directory",
        'bash: line 3: nvcc: command not found',
        '/bin/sh: 1: ninja: not found',
      ],
      rejects: ['ccache not found, going on'],
    },
    {
      id: 'module',
      role: 'error',
      kind: 'dependency',
      layout: { body: 'paragraph' },
      pattern: /^Lmod has detected the following error: +(?<message>.+)/,
      matches: ['Lmod has detected the following error: The following module(s) are unknown: "cuda/12.9"'],
      rejects: ['Lmod is automatically replacing "intel" with "gcc"'],
    },
    {
      id: 'loader',
      role: 'error',
      kind: 'dependency',
      fallback: true,
      pattern:
        /error while loading shared libraries: .+|symbol lookup error: .+|cannot open shared object file|version `\w+_[\d.]+' not found|Library not loaded: /,
      matches: ['./app: error while loading shared libraries: libz.so.9: cannot open shared object file'],
      rejects: ['loading shared libraries'],
    },
    {
      id: 'script-error',
      role: 'fatal',
      pattern: /^\S+: line \d+: (?<message>\S+ unbound variable|syntax error.*)/,
      matches: ['./run.sh: line 4: N: unbound variable'],
      rejects: ['run.sh: line 4: done'],
    },
    {
      id: 'shell',
      role: 'error',
      fallback: true,
      pattern:
        /^\S+: line \d+: (?!warning| *\d+ Terminated)(?<message>.+)|^\S*sh: \d+: .+|^\.?\/\S+: \d+: .+|^(?:-|\/bin\/|\/usr\/bin\/)?(?:ba|z)?sh: (?!warning|no job control|cannot set terminal)\S.*: .+/,
      matches: ['./run.sh: line 4: cd: b: Not found'],
      rejects: ['run.sh: 4 steps'],
    },
    {
      id: 'file',
      role: 'error',
      fallback: true,
      pattern:
        /^(?!warning: )[\w./+-]+: .*(?:No such file or directory|Permission denied|Operation not permitted|Read-only file system|Cannot allocate memory|Too many open files|Argument list too long|Exec format error|Input\/output error|Not a directory|Is a directory|File exists|unexpected end of file|not in gzip format|Wrote only \d+ of)/,
      matches: ["cp: cannot stat 'a': No such file or directory"],
      rejects: ['No such file or directory is an error text'],
    },
    {
      id: 'download',
      role: 'error',
      kind: 'network',
      pattern:
        /^curl: \(\d+\) .+|^wget: (?:unable|server returned|bad address).*|\bERROR [45]\d\d: .+|^gh: .+\(HTTP [45]\d\d\)|^ssh: (?:connect to|Could not resolve).*/,
      matches: ['curl: (22) The requested URL returned error: 404'],
      rejects: ['curl: try again'],
    },
    {
      id: 'version-probe',
      role: 'sign',
      pattern:
        /^fatal: (?:[Nn]ot a git repository|No names found|detected dubious ownership|No tags can describe|no tag exactly matches)/,
      matches: ['fatal: No names found, cannot describe anything.'],
      rejects: ['fatal: no such branch'],
    },
    {
      id: 'git',
      role: 'error',
      pattern:
        /^fatal: (?<message>.+)|^error: (?:pathspec|failed to push|patch failed|RPC failed).*|^CONFLICT \(.*|^Hunk #\d+ FAILED.*|^\d+ out of \d+ hunks? (?:FAILED|ignored).*/,
      matches: ['1 out of 2 hunks FAILED -- saving rejects to file a.c.rej', "fatal: repository 'z' does not exist"],
      rejects: ['non-fatal: skipped'],
    },
    {
      id: 'daemon',
      role: 'error',
      fallback: true,
      pattern: /^(?:docker: )?Error response from daemon: (?<message>.+)/,
      matches: ['docker: Error response from daemon: unknown runtime'],
      rejects: ['Waiting for a response from the daemon'],
    },
    {
      id: 'timeout',
      role: 'error',
      pattern: /^timeout: sending signal .*|^Too long with no output.*|^Timeout \(\d+ minutes\) reached.*/,
      matches: ['timeout: sending signal TERM to command ‘make’'],
      rejects: ['timeout: 30'],
    },
    {
      id: 'retrying',
      role: 'excuse',
      unlessReported: true,
      pattern:
        /^(?:Warning: .*)?(?:[Rr]etrying|Will retry)(?: in \d|\.\.\.| \(\d)|^(?!.*[Ww]arning: ).*(?:[Ff]ailed|out of memory)\b.*\b(?:retrying|trying again)\b/,
      matches: ['make failed, trying again', 'Retrying in 5 seconds'],
      rejects: ['Retrying is off'],
    },
    {
      id: 'download-bar',
      role: 'progress',
      pattern:
        /^(?:remote: )?(?:Counting|Compressing|Receiving|Resolving|Enumerating|Updating|Checking out) (?:objects|deltas|files): |^Downloading \S|^\d+K [. ]{10}|\d(?:it\/s|s\/it)[\],]|^(?:inflating|extracting): |^Epoch \d+\/\d+$|^\d+\/\d+ (?:\[[=>.]{9}|━)/,
      matches: ['100/100 [==========] - 3s 30ms/step', 'Receiving objects:  42% (3/7)'],
      rejects: ['Receiving nothing'],
    },
  ],
  phases: [
    {
      id: 'prompt',
      level: 'command',
      edge: 'start',
      pattern: /^\$ (?<name>\S.*)/,
      matches: ['$ make check'],
      rejects: ['$HOME is unset'],
    },
  ],
  facts: [
    {
      id: 'os',
      name: 'OS',
      pattern: /^(?:OS: |os: |PRETTY_NAME="|Description:\t|Operating System: )(?<value>[A-Za-z][^"]{2,60})/,
      matches: ['PRETTY_NAME="Debian GNU/Linux 12 (bookworm)"'],
      rejects: ['OS: '],
    },
    {
      id: 'windows',
      name: 'OS',
      value: 'Windows',
      fallback: true,
      pattern: /\w\.exe: |:\\(?:Users|Program Files|Windows)\b/,
      matches: ['ld.exe: cannot find -lz', 'C:\\Users\\ada\\a.c(3): error C2065'],
      rejects: ['x86_64-w64-mingw32-gcc -o a.exe a.c'],
    },
    {
      id: 'macos',
      name: 'OS',
      value: 'macOS',
      fallback: true,
      pattern: /\/Applications\/Xcode|\/Library\/Developer\/CommandLineTools\//,
      matches: ['-- Check for working C compiler: /Library/Developer/CommandLineTools/usr/bin/cc'],
      rejects: ['Xcode is optional'],
    },
    {
      id: 'kernel',
      name: 'Kernel',
      pattern: /^(?:Linux \S+|Kernel: Linux|Runtime kernel version:|Kernel Version:) (?<value>\d+\.\d+\.\d\S*)/,
      matches: ['Linux box 6.8.0-31-generic #31 SMP x86_64'],
      rejects: ['Linux is supported'],
    },
    {
      id: 'commit',
      name: 'Commit',
      pattern:
        /^(?:HEAD is now at |Checking out (?:Revision )?|\$ git checkout -qf |(?:- )?Git commit: )(?<value>[0-9a-f]{7,12})/,
      matches: ['HEAD is now at 1a2b3c4 Mend the parser'],
      rejects: ['Checking out files'],
    },
  ],
}
