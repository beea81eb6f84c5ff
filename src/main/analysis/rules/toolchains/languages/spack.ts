import type { Toolchain } from '../../rule.ts'

export const spack: Toolchain = {
  tool: 'spack',
  rules: [
    {
      id: 'excerpt',
      role: 'error',
      kind: 'compile',
      layout: { hardWrapped: true },
      pattern: /^>> \d+ {2,}(?<message>.+)/,
      matches: ['  >> 212    /tmp/stage/spack-src/a.c:3:7: err'],
      rejects: ['>> 2 files'],
    },
    {
      id: 'heading',
      role: 'ignore',
      pattern: /^\d+ (?:errors?|warnings?) found in build log:/,
      matches: ['2 errors found in build log:'],
      rejects: ['2 errors found'],
    },
    {
      id: 'step-failed',
      role: 'consequence',
      layout: { leads: true, excerpts: true },
      pattern: /^==> (?:\[[^\]]+\] )?Error: ProcessError: /,
      advice: {
        withoutDetail: 'Spack shows only an excerpt. The whole output is in spack-build-out.txt, in the stage folder.',
      },
      matches: ['==> Error: ProcessError: Command exited with status 2:'],
      rejects: ['==> Installing z'],
    },
    {
      id: 'command',
      role: 'command',
      pattern: /^'[\w./+-]+' '[^']*'(?: '|$)/,
      matches: ["    'make' '-j16'"],
      rejects: ["'make' is not installed"],
    },
    {
      id: 'failed',
      role: 'consequence',
      pattern:
        /^==> (?:\[[^\]]+\] )?Error: (?:\S+: Package was not installed|Installation request failed|Terminating after first install failure|Failed to install \S+ due to)/,
      matches: ['==> Error: Installation request failed.  Refer to reported errors for failing package(s).'],
      rejects: ['==> Warning: Skipping build of z'],
    },
    {
      id: 'error',
      role: 'fatal',
      layout: { body: 'indented' },
      pattern: /^==> (?:\[[^\]]+\] )?Error: (?<message>.+)/,
      matches: ['==> Error: FetchError: All fetchers failed'],
      rejects: ['==> No patches needed'],
    },
    {
      id: 'warning',
      role: 'warning',
      pattern: /^==> (?:\[[^\]]+\] )?Warning: (?<message>.+)/,
      matches: ['==> Warning: using an old compiler'],
      rejects: ['==> Fetching z'],
    },
    {
      id: 'installed',
      role: 'success',
      pattern: /^==> \S+ Successfully installed /,
      matches: ['==> z: Successfully installed z-1.0-abc'],
      rejects: ['==> z: Executing phase'],
    },
    {
      // Spack lists the dependencies that are there in this way before it builds anything.
      id: 'present',
      role: 'chatter',
      pattern: /^\[\+\] \//,
      matches: ['[+] /opt/spack/z-1.0-abc'],
      rejects: ['[+] Building 1.2s'],
    },
  ],
  phases: [
    {
      id: 'package',
      level: 'package',
      edge: 'start',
      pattern: /^==> (?:\[[^\]]+\] )?Installing (?<name>\S+)-[a-z0-9]{32}/,
      matches: ['==> Installing z-1.0-abcdefghijklmnopqrstuvwxyz234567 [3/9]'],
      rejects: ['==> Installing packages'],
    },
    {
      id: 'phase',
      level: 'phase',
      edge: 'start',
      startsStep: true,
      pattern: /^==> .*Executing phase: '(?<name>\w+)'/,
      matches: ["==> z: Executing phase: 'build'"],
      rejects: ['==> Executing tests'],
    },
  ],
  pointers: [
    {
      id: 'log',
      pattern: /^See build log for details:/,
      matches: ['See build log for details:'],
      rejects: ['See the build log'],
    },
  ],
}
