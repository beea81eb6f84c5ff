import type { Toolchain } from '../../rule.ts'

export const ctest: Toolchain = {
  tool: 'ctest',
  rules: [
    {
      id: 'test-died',
      role: 'test',
      layout: { outputBelow: true },
      summary: 'Test {target}: {result}',
      crash: true,
      advice: { withoutBacktrace: "Run the test's command by itself under gdb." },
      pattern:
        /^\d+\/\d+ +Test +#\d+: (?<target>\S+) \.*(?:\*\*\*(?=Exception|Timeout)|(?=(?:Subprocess|Child) (?:aborted|killed)))(?<result>.+?)(?:\*\*\*Exception:)? +[\d.]+ sec/,
      matches: [
        '3/5 Test #3: pool .....Subprocess aborted***Exception:   0.10 sec',
        '3/5 Test #3: pool .....***Timeout   9.10 sec',
      ],
      rejects: ['4/5 Test #4: slow ...   Passed   0.00 sec'],
    },
    {
      id: 'test-failed',
      role: 'test',
      layout: { outputBelow: true },
      summary: 'Test {target}: {result}',
      pattern:
        /^\d+\/\d+ +Test +#\d+: (?<target>\S+) \.*\*\*\*(?!Skipped|Not Run \(Disabled)(?<result>.+?) +[\d.]+ sec/,
      matches: ['2/5 Test #2: parse ........***Failed    0.01 sec'],
      rejects: ['4/5 Test #4: slow ...***Skipped   0.00 sec'],
    },
    {
      id: 'tests-failed',
      role: 'consequence',
      layout: { body: 'indented' },
      pattern: /^The following tests FAILED:|^Errors while running CTest|^\d\d?% tests passed, [1-9]/,
      advice: { withoutDetail: "Run ctest with --output-on-failure to see the test's own output." },
      matches: ['80% tests passed, 1 tests failed out of 5', 'The following tests FAILED:'],
      rejects: ['The following tests did not run:'],
    },
    {
      id: 'tests-passed',
      role: 'success',
      scope: 'tool',
      pattern: /^100% tests passed/,
      matches: ['100% tests passed, 0 tests failed out of 5'],
      rejects: ['80% tests passed, 1 tests failed out of 5'],
    },
    {
      id: 'test-passed',
      role: 'progress',
      goesOn: true,
      passesStream: true,
      pattern: /^(?:\d+\/\d+ +)?Test +#(?<stream>\d+): (?<target>\S+) .* Passed /,
      matches: ['1/5 Test #1: errors ....   Passed    0.01 sec', '    Test #1: flaky ....   Passed    0.01 sec'],
      rejects: ['1/5 Test #1: errors'],
    },
    {
      id: 'progress',
      role: 'progress',
      pattern: /^Start +\d+: /,
      matches: ['    Start 1: errors'],
      rejects: ['Start again'],
    },
  ],
  phases: [
    {
      id: 'run',
      level: 'tool',
      edge: 'start',
      reportsFailure: true,
      name: 'CTest',
      pattern: /^Test project \S|^Internal ctest changing into directory: /,
      matches: ['Test project /b', 'Internal ctest changing into directory: /b'],
      rejects: ['Test projects'],
    },
  ],
  pointers: [
    {
      id: 'log',
      pattern: /^Output from these tests are in: (?<path>\S+)/,
      matches: ['Output from these tests are in: /b/Testing/Temporary/LastTest.log'],
      rejects: ['Output from these tests'],
    },
  ],
}
