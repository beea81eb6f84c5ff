import type { Toolchain } from '../../rule.ts'

/** pytest and unittest. */
export const pytest: Toolchain = {
  tool: 'pytest',
  rules: [
    {
      id: 'explanation',
      role: 'detail',
      explains: true,
      pattern: /^E {3,}(?<message>\S.*)|^UNEXPECTED EXCEPTION: .+|^Expected(?: nothing|:)$/,
      matches: ['UNEXPECTED EXCEPTION: KeyError(3)', 'E       assert 3 == 4'],
      rejects: ['E: Unable to locate package z'],
    },
    {
      id: 'frame',
      role: 'frame',
      pattern: /^\S+\.py:\d+: (?:in \S+|\w+(?:Error|Exception))$/,
      matches: ['tests/test_a.py:9: in test_parse'],
      rejects: ['tests/test_a.py:9: see above'],
    },
    {
      id: 'test-failed',
      role: 'test',
      body: 'section',
      encloses: true,
      pattern: /^_+ (?!summary _|coverage: )(?<target>[^_\s].*?|_\w.*?) _+$/,
      summary: 'Test failed: {target}',
      matches: ['________ test_parse ________', '___ ERROR collecting tests/test_a.py ___'],
      rejects: ['_ _ _ _ _ _ _ _', '_______ summary _______'],
    },
    {
      id: 'unittest-failed',
      role: 'test',
      body: 'section',
      encloses: true,
      pattern: /^(?:FAIL|ERROR): (?<target>\w+ \([\w.]+\))/,
      summary: 'Test failed: {target}',
      matches: ['FAIL: test_parse (tests.ParseTest.test_parse)'],
      rejects: ['ERROR: test run (see above)'],
    },
    {
      id: 'coverage',
      role: 'test',
      pattern: /^(?:FAIL Required test coverage|Coverage failure: |ERROR: Coverage (?:for|failure))/,
      matches: ['FAIL Required test coverage of 80% not reached.'],
      rejects: ['Required test coverage of 80% reached.'],
    },
    {
      id: 'listed',
      role: 'consequence',
      telling: true,
      pattern: /^(?:FAILED|ERROR) (?<target>\S+\.\w+(?:::\S+)?)(?: - .*)?$/,
      matches: ['FAILED tests/test_a.py::test_parse - assert 3 == 4'],
      rejects: ['FAILED to start'],
    },
    {
      id: 'tests-failed',
      role: 'consequence',
      pattern:
        /^(?:=+ )?(?:\d+ \w+, )*\d+ (?:failed|errors?)(?:, \d+ [\w -]+)* in [\d.]+ ?s|^FAILED \((?:failures|errors|SKIP|unexpected)|^!+ Interrupted: |^ERROR: InvocationError|^ERROR: +\S+: commands failed/,
      matches: ['===== 1 failed, 3 passed in 0.12s =====', 'FAILED (failures=1)'],
      rejects: ['===== 3 passed, 1 xfailed in 0.12s ====='],
    },
    {
      id: 'tests-passed',
      role: 'success',
      scope: 'tool',
      pattern: /^(?:=+ )?\d+ passed(?:, \d+ (?:skipped|deselected|xfailed|xpassed|warnings?))* in [\d.]+ ?s/,
      matches: ['===== 3 passed, 1 xfailed in 0.12s ====='],
      rejects: ['3 passed the review'],
    },
    {
      id: 'unittest-passed',
      role: 'success',
      pattern: /^OK(?: \((?:skipped|expected|SKIP|\d+ tests).*\))?$/,
      matches: ['OK', 'OK (skipped=2)'],
      rejects: ['OK to go'],
    },
    {
      id: 'test-passed',
      role: 'progress',
      goesOn: true,
      pattern: /^(?:PASSED|XFAIL)(?: +\[ *\d+%\])?$/,
      matches: ['PASSED'],
      rejects: ['PASSED the review'],
    },
    {
      id: 'progress',
      role: 'progress',
      pattern:
        /\.py(?:::.* (?:PASSED|SKIPPED|XFAIL)| [.sxFE]+ +\[ *\d+%\])|^\[gw\d+\] .*(?:PASSED|SKIPPED)|\) \.\.\. (?:ok|skipped)/,
      matches: ['tests/test_a.py::test_error PASSED  [ 50%]'],
      rejects: ['tests/test_a.py is new'],
    },
  ],
  phases: [
    {
      id: 'session',
      level: 'tool',
      edge: 'start',
      name: 'pytest',
      pattern: /^=+ test session starts =+$/,
      matches: ['===== test session starts ====='],
      rejects: ['test session starts soon'],
    },
  ],
}
