import type { Toolchain } from '../../rule.ts'

export const ninja: Toolchain = {
  tool: 'ninja',
  rules: [
    {
      id: 'command',
      role: 'progress',
      opens: 'Build',
      pattern: /^\[ *\d+(?:\/\d+| of \d+|,\d+ \/ [\d,]+| \/ [\d,]+)(?!\/)[^\]/]{0,20}\] /,
      matches: ['[3/40] Building CXX object src/error.cpp.o'],
      rejects: ['[3] done'],
    },
    {
      id: 'edge-failed',
      role: 'consequence',
      layout: { leads: true, commandBelow: true },
      pattern: /^FAILED: (?!Build did NOT)(?:\[code=\d+\] )?(?<target>\S+)/,
      matches: ['FAILED: src/a.o ', 'FAILED: [code=2] lib.so'],
      rejects: ['FAILED tests/a.py::test_b'],
    },
    {
      id: 'stopped',
      role: 'consequence',
      lastWord: true,
      pattern: /^ninja: (?:build stopped(?!: interrupted)|error: rebuilding)/,
      matches: ['ninja: build stopped: subcommand failed.'],
      rejects: ["ninja: Entering directory `b'", 'ninja: build stopped: interrupted by user.'],
    },
    {
      id: 'error',
      role: 'fatal',
      kind: 'configure',
      pattern: /^ninja: (?:error|fatal): (?<message>.+)/,
      matches: ["ninja: error: 'a.c', needed by 'a.o', missing and no known rule to make it"],
      rejects: ['ninja: warning: premature end of file'],
    },
    {
      id: 'directory',
      role: 'progress',
      pattern: /^ninja: Entering directory /,
      matches: ["ninja: Entering directory `build'"],
      rejects: ['ninja: Entering'],
    },
    {
      id: 'up-to-date',
      role: 'success',
      pattern: /^ninja: no work to do/,
      matches: ['ninja: no work to do.'],
      rejects: ['ninja: work to do'],
    },
  ],
}
