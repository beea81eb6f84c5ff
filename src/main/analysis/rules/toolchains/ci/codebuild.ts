import type { Toolchain } from '../../rule.ts'

/** AWS CodeBuild. It runs its last phase after a failure too. */
export const codebuild: Toolchain = {
  tool: 'codebuild',
  rules: [
    {
      id: 'command-failed',
      role: 'consequence',
      scope: 'step',
      pattern: /Command did not exit successfully (?<command>.+) exit status \d+$/,
      matches: ['[Container] 2025/01/02 10:00:04.123456 Command did not exit successfully make exit status 2'],
      rejects: ['[Container] 2025/01/02 10:00:04.123456 Running command make'],
    },
    {
      id: 'phase-failed',
      role: 'consequence',
      scope: 'step',
      pattern: /Phase complete: \S+ State: FAILED$/,
      matches: ['[Container] 2025/01/02 10:00:04.123456 Phase complete: BUILD State: FAILED'],
      rejects: ['[Container] 2025/01/02 10:00:04.123456 Phase complete: BUILD State: SUCCEEDED'],
    },
  ],
}
