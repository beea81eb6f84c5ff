import type { Toolchain } from '../../rule.ts'

/** RSpec, Minitest and PHPUnit. Their numbered list of failures is also that of Mocha, ExUnit and hspec. */
export const rspec: Toolchain = {
  tool: 'test',
  rules: [
    {
      id: 'expectation',
      role: 'detail',
      explains: true,
      pattern: /^Failure\/Error: (?<message>.+)|^Failed asserting that .+/,
      matches: ['     Failure/Error: expect(n).to eq(2)'],
      rejects: ['Failure or Error'],
    },
    {
      id: 'phpunit-failed',
      role: 'test',
      body: 'section',
      encloses: true,
      pattern: /^\d+\) (?<target>[\w\\]+::\w+)/,
      matches: ['1) Tests\\ParseTest::testEmpty'],
      rejects: ['1) read the manual'],
    },
    {
      id: 'minitest-failed',
      role: 'test',
      body: 'paragraph',
      encloses: true,
      below: 'message',
      pattern: /^(?:\d+\) )?(?:Failure|Error):$/,
      matches: ['  1) Failure:', 'Error:'],
      rejects: ['Failure: none'],
    },
    {
      id: 'failures',
      role: 'consequence',
      leads: true,
      fallback: true,
      pattern: /^Failures:$|^There (?:was|were) \d+ (?:failure|error)s?:$/,
      matches: ['Failures:', 'There was 1 failure:'],
      rejects: ['There was 1 skipped test:'],
    },
    {
      id: 'exunit-failed',
      role: 'test',
      body: 'indented',
      encloses: true,
      pattern: /^\d+\) (?<message>(?:doc)?test .+ \([A-Z][\w.]+\))$/,
      matches: ['  1) test parses an empty file (ParseTest)'],
      rejects: ['1) test it'],
    },
    {
      id: 'numbered',
      role: 'test',
      onlyIntroduced: true,
      fallback: true,
      body: 'indented',
      encloses: true,
      pattern: /^\d+\) (?<message>\S.*)/,
      matches: ['  1) Parser reads an empty file'],
      rejects: ['(1) Parser'],
    },
    {
      id: 'tests-failed',
      role: 'consequence',
      pattern:
        /^\d+ (?:examples?|specs?), (?:[1-9]\d* failures?|0 failures, \d+ errors? occurred)|^\d+ (?:runs|tests), \d+ assertions, (?:[1-9]|0 failures, [1-9])|^(?:FAILURES|ERRORS)!$/,
      matches: ['9 examples, 1 failure', 'FAILURES!'],
      rejects: ['9 examples, 0 failures'],
    },
    {
      id: 'tests-passed',
      role: 'success',
      pattern: /^\d+ (?:examples?|specs?|tests?), 0 failures|^\d+ (?:runs|tests), \d+ assertions, 0 failures, 0 errors/,
      matches: ['9 examples, 0 failures'],
      rejects: ['9 examples'],
    },
  ],
}
