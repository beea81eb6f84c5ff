import type { Toolchain } from '../../rule.ts'

export const tap: Toolchain = {
  tool: 'tap',
  rules: [
    {
      id: 'test-failed',
      role: 'test',
      body: 'indented',
      encloses: true,
      pattern: /^not ok\b(?!.*# (?:TODO|SKIP|todo|skip)).*|^# +Failed test\b.*/,
      matches: ['not ok 3 - parses an empty file', "#   Failed test 'parses'"],
      rejects: ['not ok 4 - later # TODO'],
    },
    {
      id: 'tests-failed',
      role: 'consequence',
      pattern:
        /^Result: FAIL$|^# (?:fail +[1-9]|failed [1-9]\d* among|Looks like you failed)|^# (?:FAIL|ERROR): +[1-9]/,
      matches: ['Result: FAIL', '# fail 2'],
      rejects: ['# fail 0'],
    },
    {
      id: 'tests-passed',
      role: 'success',
      pattern: /^Result: PASS$/,
      matches: ['Result: PASS'],
      rejects: ['Result: pending'],
    },
    {
      id: 'test-passed',
      role: 'progress',
      pattern: /^ok \d+\b|^not ok\b/,
      matches: ['ok 1 - reports an error'],
      rejects: ['okay'],
    },
  ],
}
