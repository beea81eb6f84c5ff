import type { Toolchain } from '../../rule.ts'

export const r: Toolchain = {
  tool: 'R',
  rules: [
    {
      id: 'check-failed',
      role: 'test',
      body: 'paragraph',
      encloses: true,
      pattern: /^(?:\* checking .* \.\.\. (?:\[.*\] )?ERROR|Running (?:the tests|examples) in ‘.*’ failed\.?)$/,
      matches: ['* checking examples ... ERROR'],
      rejects: ['* checking examples ... OK'],
    },
    {
      id: 'error',
      role: 'error',
      pattern:
        /^Error in \S.* :(?: |$)|^ERROR: (?:dependenc\w+ ‘.* not available|(?:compilation|configuration|lazy loading) failed for package).*/,
      matches: ['Error in library(z) : there is no package called ‘z’'],
      rejects: ['Error in 3 files'],
    },
    {
      id: 'halted',
      role: 'consequence',
      pattern: /^Execution halted$/,
      matches: ['Execution halted'],
      rejects: ['Execution halted for 3 s'],
    },
  ],
}
