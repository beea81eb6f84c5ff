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
        /\b(?:0|no|without) (?:errors?|failures?|failed)\b(?!.*[1-9]\d* (?:error|fail))|\b(?:errors?|failures?|failed) *[:=] *0\b(?!.*(?:error|fail)\w* *[:=] *[1-9])|\berror(?: rate)? *[:=] *\d*\.\d+(?:e[-+]?\d+)?(?![.\d])|\b(?:max|mean|relative|absolute|average|squared|final|train(?:ing)?|validation|rms|l2)\.? error\b|\b(?:error|failed) *[:=] *(?:none|no error|(?:cuda|hip)?success)\b|\berror count *[:=] *0\b|\b(?:error(?: code| status)?:?|failed) 0(?:\.\d+)?(?=$|[,;]| \()(?!.*(?:error|fail)\w*:? [1-9])/i,
      matches: [
        '12 run, failed 0',
        'Finished with error code 0',
        'Relative error: 1.2e-7',
        '12 passed, 0 failed',
        'Errors: 0',
        'Last error: cudaSuccess',
        'Failed: none',
      ],
      rejects: ['error 0x1f', '10 errors'],
    },
    {
      id: 'fallback',
      role: 'excuse',
      fallback: true,
      unlessReported: true,
      pattern:
        /\b(?:[Ff]alling back (?:to|on)|[Uu]sing (?:[\w-]+ ){0,2}fallback|(?<![Tt]ry |[Cc]onsider |by )[Uu]sing (?:the )?CPU (?:backend|instead|only)|[Cc]ontinuing (?:without|anyway))\b/,
      matches: ['no NCCL, falling back to MPI', 'Using the pure-Python fallback', 'no GPU, using the CPU instead'],
      rejects: ['src/fallback.c', 'Try using the CPU instead'],
    },
    {
      id: 'exit-status',
      role: 'consequence',
      fallback: true,
      pattern:
        /^(?:error: Recipe `.*` failed|Exited with (?:code|status) [1-9]|Command exited with (?:non-zero status|code) [1-9]|(?:ERROR: |Error: |\*\*\* )?(?:The )?[Bb]uild (?:failed|FAILED)(?:[.!] .*|[.!]?)$|Aborted due to warnings|(?:Process finished|command terminated) with exit code -?[1-9]|scons: \*\*\* |scons: building terminated)|^Result = FAIL|^&&&& FAILED |^==> ERROR: A failure occurred in /,
      matches: ['==> ERROR: A failure occurred in build().', 'Result = FAIL', 'Exited with code 1', 'Build failed!'],
      rejects: ['Exited with code 0'],
    },
    {
      id: 'echoed-status',
      role: 'consequence',
      fallback: true,
      // A script may go on after it.
      unconfirmed: true,
      pattern:
        /^(?!.*(?:[Ee]xpect|[Ii]gnor|[Rr]etry|WARN|[Ww]arning))(?:[\w.-]+:? ){0,6}?(?:[Ee]xit [Cc]ode|[Ee]xit [Ss]tatus|exited with (?:code|status))(?: ?[:=] ?| )-?[1-9]\d*\.?$/,
      matches: ['Exit code: 3', 'Job finished with exit code 1', 'train.py exited with status 2'],
      rejects: ['exit code: 0', 'Expecting exit code 1'],
    },
    {
      id: 'tally',
      role: 'consequence',
      fallback: true,
      unconfirmed: true,
      pattern: /^[1-9]\d* (?:out of \d+ )?(?:tests?|specs?|checks?) failed\b|^Failed [1-9]\d* tests/,
      matches: ['1 out of 51 tests failed (0.1s)'],
      rejects: ['0 tests failed'],
    },
    {
      id: 'warning',
      role: 'warning',
      fallback: true,
      pattern:
        /^(?:[\w.-]+: )?(?:WARNING|[Ww]arning): (?<message>.+)|^W(?:\d{4} \S+ +\d+)? \S+\.cc:\d+\] .+|^\w+Warning: .+/,
      matches: [
        'UserWarning: Failed to load the fast path',
        'W gen.cc:103] Error occurred when finalizing',
        'WARNING: the cache is cold',
      ],
      rejects: ['Warnings are errors'],
    },
    {
      id: 'fatal-heading',
      role: 'error',
      layout: { below: 'message', heading: true, body: 'paragraph' },
      pattern: /^(?:Fatal error|FATAL ERROR|Error message|Assertion failed):$/,
      matches: ['Assertion failed:', 'Fatal error:'],
      rejects: ['Fatal error: none'],
    },
    {
      id: 'error',
      role: 'error',
      fallback: true,
      loose: true,
      pattern:
        /^(?!wandb: )(?:[\w./\\-]+(?::\d+)*: ?)?(?:\[(?:ERROR|FATAL|[Ee]rror)\]:?|ERROR:?|FATAL(?: ERROR)?:?|(?:[Ff]atal )?[Ee]rror ?:|Fatal:) +(?=\S)(?!.*(?:[Rr]etrying|\(ignored\)|[Ff]alling back))(?<message>\S.*)|^\[!\] .+/,
      matches: ['ERROR: the licence has expired', 'zgen: error: no input'],
      rejects: ['ERROR_CODE=3', 'Error handling'],
    },
    {
      id: 'fatal',
      role: 'error',
      fallback: true,
      pattern:
        /^(?:[\w-]+ ){1,2}(?:Fatal [Ee]rror|FATAL ERROR|fatal error): \S.+|^\w+::(?:Abort|Error|Assert)::\d+::.+|^\*\*\* Internal error\b.+/,
      matches: ['Accelerator Fatal Error: no device code', 'grid::Abort::0::the box is empty'],
      rejects: ['On a fatal error, the job stops'],
    },
    {
      id: 'logged',
      role: 'error',
      fallback: true,
      loose: true,
      logged: true,
      pattern:
        /^[EF] \S+:\d+\] .+|^E\d{4} \S+ +\d+ \S+\] .+| - (?:ERROR|CRITICAL) - .+|^(?:ERROR|CRITICAL):[\w.]+:.+|[\]:|] (?<message>(?:\w+\.)*[A-Z]\w+Error: .+)|\blevel=(?:ERROR|error|fatal) .+|^\[E:\w+:.+|^wandb: ERROR .+|^[\w:.]+(?: [\w:.]+){0,2} (?:ERROR: |(?:Error|Exception): [A-Za-z]).+|^\*\*\* (?:ERROR|Error): .+/,
      matches: [
        'blur: Device Exception: no context',
        'Solver::init ERROR: no device',
        'job=1 level=ERROR msg="no input"',
        '*** Error: no input',
        '2025-03-01 10:00:00,123 - fit - ERROR - no input',
        "node1: ModuleNotFoundError: No module named 'z'",
      ],
      rejects: ['Test Error: 12%', 'I a.cc:3] slow'],
    },
    {
      id: 'result',
      role: 'error',
      fallback: true,
      loose: true,
      logged: true,
      pattern: /(?:\S(?::| \.{3,}| [-=]>)|\d\.\d+) FAIL(?:ED)?(?: \([\d.]+ ?m?s\))?$/,
      matches: ['max diff 0.93 FAIL', 'gemm -> FAILED', 'numbers: FAIL', 'reading the mesh ... FAILED'],
      rejects: ['numbers: OK', 'FAIL: 0'],
    },
    {
      id: 'optional',
      role: 'excuse',
      namesPart: true,
      fallback: true,
      unlessReported: true,
      pattern:
        /^(?!.*(?:[Bb]uild|[Cc]ompilation|[Tt]ests?) failed).*?(?:(?:support|backend) (?:is |will be )?disabled|\b[Bb]uilding without |[,;] (?:skipping|disabling|ignoring)\b)/,
      matches: ['no GPU, skipping the tests', 'NVML support disabled'],
      rejects: ['Build failed, skipping the tests'],
    },
    {
      id: 'plug-in',
      role: 'excuse',
      namesPart: true,
      fallback: true,
      unlessReported: true,
      pattern:
        /^(?:Cannot|Could not|Failed to|Unable to) import .{0,200}?\b(?:plug-?in|add-?on|custom node|optional)s?\b/,
      matches: ['Failed to import the plugin depth', 'Cannot import /app/seg module for custom nodes'],
      rejects: ['Could not import extension autodoc'],
    },
    {
      id: 'expected',
      role: 'excuse',
      fallback: true,
      unlessReported: true,
      pattern: /(?:failed|rejected),? as expected|\(non-?fatal\)|safely (?:be )?ignored|^removing: _configtest/,
      matches: ['the probe failed, as expected', 'removing: _configtest.c _configtest.o'],
      rejects: ['the probe failed, and that was not expected'],
    },
    {
      id: 'giving-up',
      role: 'error',
      crash: true,
      fallback: true,
      loose: true,
      pattern:
        /^(?!.*(?:[Ee]arly|[Cc]onverged|INFO|WARN|DEBUG)).{0,200}?\b(?:[Nn]a[Nn]|[Ii]nf|diverged|[Ff]ailed|[Cc]annot|[Cc]ould not|[Nn]ot found|[Ii]nvalid|[Tt]oo \w+)\b.{0,120}[,.;:!-] (?:[Ss]topping|[Aa]borting|[Ee]xiting|[Qq]uitting|[Tt]erminating|[Gg]iving up|[Bb]ailing out)\b/,
      matches: ['The residual is NaN, stopping', 'Could not read the mesh. Exiting.'],
      rejects: ['Reached step 900, stopping', 'Early stop: too few gains, stopping'],
    },
    {
      id: 'mention',
      role: 'sign',
      fallback: true,
      // The word is a topic, a measure or a lesser record's, so a log may end on it and have passed.
      pattern:
        /^(?:-- |[IW]\d{4} |If |.{0,60}?\b(?:INFO|DEBUG|WARN(?:ING)?)\b).*?\b(?:[Ee]rror|[Ff]ailed|[Ff]ailure)\b|\bon failure\b|\b[Ee]rror (?:log|file|output|stream)s?\b|\berror = \d|'error'/,
      matches: ['-- Failed to find FileCheck', 'fit - WARNING - failed to plot', 'Error log: build/errors.log'],
      rejects: ['failed to plot'],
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
      id: 'complaint',
      role: 'sign',
      fallback: true,
      telling: true,
      // By custom, a Unix program puts its name before a complaint.
      pattern:
        /^(?!(?:note|info|hint|help|debug|debconf|warn(?:ing)?): )[a-z][\w.-]+: .{0,200}?\b(?:is required|cannot|can't|could not|couldn't|unable to|denied|refused|invalid|unrecognized|not permitted)\b/,
      matches: ['zsign: a key is required', 'mesh: cannot open wing.obj'],
      rejects: ['note: a key is required', 'mesh: 12 faces'],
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
        /^(?!.{600}|SKIP |.*\bignoring\b).*?(?<![\w./=-])(?:errors|fail(?:ures|s|ing)?|not defined|never defined|unrecognized|cannot|can't|could not|couldn't|unable to|not found|no such|denied|refused|timed out|exception|invalid|missing|undefined|unknown|unsupported|unexpected|aborting|mismatch|not supported|does not|did not|is not|must be|illegal|exceeded|timeout(?! \d)|broken|expected|conflict)(?![\w/=-]|\.\w)/i,
      matches: ['could not open the licence file'],
      rejects: ['src/missing.c', '--timeout=3', 'SKIP reads an invalid header', 'zgen ignoring unknown key x'],
    },
  ],
}
