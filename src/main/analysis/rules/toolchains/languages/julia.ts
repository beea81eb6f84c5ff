import type { Toolchain } from '../../rule.ts'

const NO_BACKTRACE =
  'Pkg shortens what a build script prints: run deps/build.jl with julia directly, or Pkg.build(verbose=true).'

export const julia: Toolchain = {
  tool: 'julia',
  rules: [
    {
      id: 'frame',
      role: 'frame',
      pattern:
        /^\[\d+\] (?:\S+\(|top-level scope|macro expansion|\S+ at \S+:\d+|[A-Za-z_#][\w#!]*$)|^@ (?:\S+ )?\S+:\d+|^in (?!expression)\S.* at \S+\.jl:\d+/,
      matches: [' [2] include(mod::Module, path::String)', '   @ Base ./Base.jl:495'],
      rejects: ['[2] 4711'],
    },
    {
      id: 'place',
      role: 'detail',
      instantiates: true,
      pattern: /^while loading \S+, in expression starting|^in expression starting at /,
      matches: ['in expression starting at /p/deps/build.jl:3'],
      rejects: ['while loading the page'],
    },
    {
      id: 'suggestion',
      role: 'detail',
      explains: true,
      pattern: /^Suggestion: |^Closest candidates are:/,
      matches: ['Suggestion: check for spelling errors or missing imports.'],
      rejects: ['Suggestions are welcome'],
    },
    {
      id: 'stacktrace',
      role: 'detail',
      pattern: /^Stacktrace:$/,
      matches: ['Stacktrace:'],
      rejects: ['Stacktrace: none'],
    },
    {
      id: 'step-failed',
      role: 'consequence',
      layout: { leads: true },
      pattern:
        /^=+\[ ERROR: (?<target>\S+) \]=+|^(?:ERROR|┌ Error): (?:LoadError: )?(?:Error building `|The following \d+ direct dependenc\w+ failed to precompile)|^Failed to precompile \S+ \[/,
      matches: ['=====[ ERROR: Zlib ]=====', 'ERROR: Error building `Zlib`: '],
      rejects: ['=====[ Zlib ]====='],
    },
    {
      id: 'failed',
      role: 'consequence',
      pattern:
        /^=+\[ BUILD ERRORS \]|^(?:WARNING|ERROR): \S+ had (?:build|test) errors|^(?:ERROR: )?(?:LoadError: )*(?:Failed to precompile|Package \S+ errored during testing|Some tests did not pass|failed process: )|^\d+ dependenc\w+ errored/,
      matches: ['ERROR: Package Zlib errored during testing'],
      rejects: ['Testing Zlib'],
    },
    {
      id: 'error',
      role: 'fatal',
      kind: 'exception',
      crash: true,
      advice: { withoutBacktrace: NO_BACKTRACE },
      pattern:
        /^(?:ERROR: )?(?:LoadError: )+(?!cannot load such)(?<message>.+)|^ERROR: (?:(?:UndefVar|Key|IO|Method|Bounds|Argument|Init|System|Domain|Inexact|UndefRef|InvalidIR)Error\b|KernelException|Out of GPU memory|could not load library|Unsatisfiable requirements).*/,
      matches: [
        'ERROR: LoadError: UndefVarError: `n` not defined',
        'ERROR: Unsatisfiable requirements detected for package Z [1]:',
      ],
      rejects: ['LoadError is exported by Base'],
    },
    {
      id: 'crash',
      role: 'fatal',
      kind: 'crash',
      symptom: true,
      pattern: /^(?:\[\d+\] )?(?<message>signal \(?\d+[ ()\d.-]*: (?:Seg|Abort|Bus|Illegal).*)/,
      matches: ['[71] signal 11 (1): Segmentation fault'],
      rejects: ['signal 15: Terminated'],
    },
    {
      id: 'test-failed',
      role: 'test',
      layout: { body: 'indented', encloses: true },
      pattern: /(?:Test Failed|Error During Test) at (?<place>\S+:\d+)/,
      matches: ['parsing: Test Failed at /p/test/runtests.jl:7'],
      rejects: ['Test Passed'],
    },
    {
      id: 'logged-error',
      role: 'error',
      logged: true,
      layout: { body: 'indented' },
      pattern: /^┌ Error: (?<message>.+)/,
      matches: ['┌ Error: the driver is too old'],
      rejects: ['┌ Debug: no error'],
    },
    {
      id: 'warning',
      role: 'warning',
      pattern: /^┌ Warning: (?<message>.+)/,
      matches: ['┌ Warning: no registry found'],
      rejects: ['┌ Info: precompiling'],
    },
    {
      id: 'logged',
      role: 'detail',
      fallback: true,
      pattern: /^└ @ /,
      matches: ['└ @ Pkg.API API.jl:10'],
      rejects: ['└ done'],
    },
    {
      id: 'suite-passed',
      role: 'success',
      pattern: /^Test Summary: +\| +Pass +(?:Broken +)?Total/,
      matches: ['Test Summary: | Pass  Total  Time'],
      rejects: ['Test Summary: | Pass  Fail  Total'],
    },
    {
      id: 'tests-passed',
      role: 'success',
      scope: 'tool',
      pattern: /^(?:Testing|INFO:) \S+ tests passed/,
      matches: ['     Testing Zlib tests passed '],
      rejects: ['     Testing Running tests...'],
    },
  ],
  phases: [
    {
      id: 'build',
      level: 'package',
      edge: 'start',
      name: 'Building {name}',
      pattern: /^(?:INFO: Building (?=\w+$)|Building (?=\w+ ─*→))(?<name>\w+)/,
      matches: ['INFO: Building Zlib', '    Building Zlib → `/p/build.log`'],
      rejects: ['Building wheels'],
    },
    {
      id: 'test',
      level: 'package',
      edge: 'start',
      name: 'Testing {name}',
      pattern: /^(?:INFO: )?Testing (?<name>[A-Z]\w+)$/,
      matches: ['     Testing Zlib'],
      rejects: ['Testing the parser'],
    },
    {
      id: 'run-tests',
      level: 'phase',
      edge: 'start',
      reportsFailure: true,
      name: 'Running tests',
      pattern: /^Testing Running tests\.{3}$/,
      matches: ['     Testing Running tests...'],
      rejects: ['Running tests...'],
    },
  ],
  facts: [
    {
      id: 'version',
      name: 'Julia',
      pattern: /(?:^Julia Version |\.julia\/(?:compiled|environments)\/v)(?<value>\d+\.\d[\w.-]*)/,
      matches: ['Julia Version 1.10.4'],
      rejects: ['Julia Version unknown'],
    },
    {
      id: 'llvm',
      name: 'LLVM',
      pattern: /(?:^LLVM: libLLVM-|^LLVM version:? |LLVM_CONFIG --version: ?)(?<value>\d+\.[\d.]+)/,
      matches: ['  LLVM: libLLVM-15.0.7 (ORCJIT, znver3)'],
      rejects: ['LLVM: enabled'],
    },
  ],
}
