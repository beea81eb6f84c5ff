import type { Toolchain } from '../rule.ts'

/** What is left when no toolchain knows a line. All of it is tried last. */
export const generic: Toolchain = {
  tool: 'generic',
  rules: [
    {
      id: 'source',
      role: 'ignore',
      pattern:
        /^(?:#(?:define|error|warning|pragma) |f?printf ?\(|throw (?:new |std::)|raise [A-Z]\w+\(|return \S+;|if ?\(.*[;{\\]$|case \w+:|std::c(?:err|out) ?<<|except [A-Z(])/,
      matches: ['  printf("CUDA error: %s", text);', '    raise RuntimeError("CUDA error: " + text)'],
      rejects: ['printf: invalid number'],
    },
    {
      id: 'finished',
      role: 'success',
      fallback: true,
      pattern:
        /^(?:[✓✔✅] ?)?(?:\w+ ){0,2}(?:[Bb]uild|[Ii]nstall(?:ation)?|[Cc]ompilation|[Tt]ests?|[Cc]hecks|[Tt]raining|[Ee]valuation|[Bb]enchmarks?|[Ss]imulation) (?:succeeded|successful|passed|PASSED|completed?\b(?!.*(?:error|fail))|finished successfully)(?!.*\b[1-9]\d* failed)/,
      matches: ['Build completed in 4 s', '12 tests passed, 0 failed'],
      rejects: ['Build completed with errors', '9 tests passed, 3 failed'],
    },
    {
      id: 'all-clear',
      role: 'ignore',
      fallback: true,
      pattern:
        /\b(?:0|no|without) (?:errors?|failures?|failed)\b(?!.*[1-9]\d* (?:error|fail))|\b(?:errors?|failures?|failed) *[:=] *0\b(?!.*(?:error|fail)\w* *[:=] *[1-9])|\berror(?: rate)? *[:=] *\d*\.\d+(?:e[-+]?\d+)?(?![.\d])|\b(?:max|mean|relative|absolute|average|squared|final|train(?:ing)?|validation|rms|l2)\.? error\b|\b(?:error|failed) *[:=] *(?:none|no error|(?:cuda|hip)?success)\b|\berror count *[:=] *0\b/i,
      matches: [
        'Relative error: 1.2e-7',
        '12 passed, 0 failed',
        'Errors: 0',
        'Last error: cudaSuccess',
        'Failed: none',
      ],
      rejects: ['10 errors'],
    },
    {
      id: 'fallback',
      role: 'pardon',
      fallback: true,
      retries: true,
      pattern: /\b(?:[Ff]alling back (?:to|on)|[Uu]sing (?:[\w-]+ ){0,2}fallback|[Cc]ontinuing (?:without|anyway))\b/,
      matches: ['no NCCL, falling back to MPI', 'Using the pure-Python fallback'],
      rejects: ['src/fallback.c'],
    },
    {
      id: 'exit-status',
      role: 'consequence',
      fallback: true,
      pattern:
        /^(?:error: Recipe `.*` failed|Exited with (?:code|status) [1-9]|Command exited with (?:non-zero status|code) [1-9]|(?:ERROR: |Error: |\*\*\* )?(?:The )?[Bb]uild (?:failed|FAILED)(?:[.!] .*|[.!]?)$|Aborted due to warnings|(?:Process finished|command terminated) with exit code -?[1-9]|scons: \*\*\* |scons: building terminated)|^Result = FAIL|^&&&& FAILED /,
      matches: ['Result = FAIL', 'Exited with code 1', 'Build failed!'],
      rejects: ['Exited with code 0'],
    },
    {
      id: 'warning',
      role: 'warning',
      fallback: true,
      pattern: /^(?:[\w.-]+: )?(?:WARNING|[Ww]arning): (?<message>.+)|^W(?:\d{4} \S+ +\d+)? \S+\.cc:\d+\] .+/,
      matches: ['W gen.cc:103] Error occurred when finalizing', 'WARNING: the cache is cold'],
      rejects: ['Warnings are errors'],
    },
    {
      id: 'fatal-heading',
      role: 'error',
      below: 'message',
      heading: true,
      body: 'paragraph',
      pattern: /^(?:Fatal error|FATAL ERROR|Error message):$/,
      matches: ['Fatal error:'],
      rejects: ['Fatal error: none'],
    },
    {
      id: 'error',
      role: 'error',
      fallback: true,
      pattern:
        /^(?!wandb: )(?:[\w./\\-]+(?::\d+)*: ?)?(?:\[(?:ERROR|FATAL|[Ee]rror)\]:?|ERROR:?|FATAL(?: ERROR)?:?|(?:[Ff]atal )?[Ee]rror ?:|Fatal:) +(?=\S)(?!.*(?:[Rr]etrying|\(ignored\)|[Ff]alling back))(?<message>\S.*)|^\[!\] .+/,
      matches: ['ERROR: the licence has expired', 'zgen: error: no input'],
      rejects: ['ERROR_CODE=3', 'Error handling'],
    },
    {
      id: 'logged',
      role: 'error',
      fallback: true,
      logged: true,
      pattern:
        /^[EF] \S+:\d+\] .+|^E\d{4} \S+ +\d+ \S+\] .+| - (?:ERROR|CRITICAL) - .+|^(?:ERROR|CRITICAL):[\w.]+:.+|[\]:|] (?<message>(?:\w+\.)*[A-Z]\w+Error: .+)|\blevel=(?:ERROR|error|fatal) .+|^\[E:\w+:.+|^wandb: ERROR .+|^[\w:.]+(?: [\w:.]+){0,2} ERROR: .+|^\*\*\* (?:ERROR|Error): .+/,
      matches: [
        'Solver::init ERROR: no device',
        'time=1 level=ERROR msg="no input"',
        '*** Error: no input',
        '2025-03-01 10:00:00,123 - fit - ERROR - no input',
        "node1: ModuleNotFoundError: No module named 'z'",
      ],
      rejects: ['I a.cc:3] slow'],
    },
    {
      id: 'failure',
      role: 'sign',
      fallback: true,
      telling: true,
      pattern:
        /(?<![\w./=-])(?:error(?! (?:check|handl|code|rate|messag|report|bound|estimat)\w*\b(?! -?\d))|failed|failure|fatal)(?![\w/=-]|\.\w)/i,
      matches: ['step 3 FAILED'],
      rejects: ['src/error.c', '-Werror', 'libgpg-error', '-- error checking: ON'],
    },
    {
      id: 'cross',
      role: 'sign',
      fallback: true,
      pattern: /^[✗✘✖❌×⨯]/,
      matches: ['✗ links are valid'],
      rejects: ['3 × 4'],
    },
    {
      id: 'trouble',
      role: 'sign',
      fallback: true,
      pattern:
        /^(?!.{600}).*?(?<![\w./=-])(?:errors|fail(?:ures|s|ing)?|not defined|never defined|unrecognized|cannot|can't|could not|couldn't|unable to|not found|no such|denied|refused|timed out|exception|invalid|missing|undefined|unknown|unsupported|unexpected|aborting|mismatch|not supported|does not|did not|is not|must be|illegal|exceeded|timeout(?! \d)|broken|expected|conflict)(?![\w/=-]|\.\w)/i,
      matches: ['could not open the licence file'],
      rejects: ['src/missing.c', '--timeout=3'],
    },
  ],
}
