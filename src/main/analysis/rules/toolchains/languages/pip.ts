import type { Toolchain } from '../../rule.ts'

/** pip, uv and setuptools. */
export const pip: Toolchain = {
  tool: 'pip',
  rules: [
    {
      id: 'harmless',
      role: 'warning',
      layout: { body: 'paragraph' },
      pattern:
        /^ERROR: (?<message>pip's dependency resolver does not.*|\S+ \S+ (?:has requirement|requires) .*(?:incompatible|not installed)\.)/,
      matches: [
        "ERROR: pip's dependency resolver does not currently take into account all the packages that are installed.",
      ],
      rejects: ['ERROR: pip is too old'],
    },
    {
      id: 'aside',
      role: 'ignore',
      pattern:
        /^note: This (?:error originates from a subprocess|is an issue with the package)|^exit code: -?\d+$|^╰─> (?:\[\d+ lines of output|See above for output)|^× .* did not run successfully|^× Encountered error while|^[├╰]─▶ (?:The build backend returned an error|Call to `)|^hint: (?:See above|This usually indicates)|^ERROR: Ignored the following|^\[end of output\]$|^ERROR: Exception:$/,
      matches: ['      [end of output]', '  × Building wheel for z (pyproject.toml) did not run successfully.'],
      rejects: ['note: the build is slow'],
    },
    {
      id: 'subprocess-failed',
      role: 'consequence',
      layout: { leads: true },
      pattern:
        /^error: subprocess-exited-with-error|^ERROR: Command errored out with exit status \d+:$|^× Failed to (?:download and )?build `(?<target>[^` ]+)|^Complete output from command /,
      advice: { withoutDetail: "Run the install again with -v to see the build's own output." },
      matches: ['  error: subprocess-exited-with-error', '  × Failed to build `z==1.0`'],
      rejects: ['subprocess exited'],
    },
    {
      id: 'failed',
      role: 'consequence',
      pattern:
        /^(?:ERROR: )+(?:Failed building (?:wheel|editable) for (?<target>\S+)|Could not build wheels|Failed to build |Command errored out|No matching distribution|ResolutionImpossible|Backend subprocess exited)|^Failed to build [\w. -]+$|^error: (?:metadata-generation-failed|legacy-install-failure|failed-wheel-build|[Cc]ommand '.*' (?:failed with exit|returned non-zero)|`cargo .*` failed with)|^Command ".*" failed with error code|^ERROR Backend subprocess exited/,
      matches: ['ERROR: Failed building wheel for z', "error: command '/usr/bin/gcc' failed with exit code 1"],
      rejects: ['Building wheel for z'],
    },
    {
      id: 'unresolvable',
      role: 'fatal',
      kind: 'dependency',
      pattern:
        /^(?:ERROR: )?(?<message>Could not find a version that satisfies.*|Cannot install .* conflicting dependencies.*|Could not (?:install packages|open requirements).*|Package '.*' requires a different Python.*|\S+ is not a supported wheel.*|Invalid requirement: .*|THESE PACKAGES DO NOT MATCH.*)|^(?:×|error:) No solution found.*|^error: (?:externally-managed-environment|Microsoft Visual C\+\+ \S+ (?:or greater )?is required|can't find Rust compiler)/,
      matches: ['ERROR: Could not find a version that satisfies the requirement z==9'],
      rejects: ['Could not find a newer pip'],
    },
    {
      id: 'installed',
      role: 'success',
      prepares: true,
      scope: 'tool',
      pattern:
        /^Successfully (?:installed \S|built \S+(?:\.whl|\.tar\.gz))|^Finished processing dependencies for|^Installed \d+ packages? in /,
      matches: ['Successfully installed z-1.0'],
      rejects: ['Successfully uninstalled z-0.9'],
    },
    {
      id: 'optional-extension',
      role: 'excuse',
      pattern: /^warning: build_ext: building extension "\S+" failed/,
      matches: ['warning: build_ext: building extension "z._fast" failed: command \'gcc\' failed'],
      rejects: ["building 'z._fast' extension"],
    },
    {
      id: 'progress',
      role: 'progress',
      pattern:
        /^(?:Collecting|Using cached|Requirement already satisfied:|byte-compiling) (?!\S+\.\.\. )\S|^copying .+ -> |^(?:creating|adding|writing) (?:\S+$|.*(?:\.egg-info|\.dist-info|manifest|license file| and adding ))|^building '[\w.]+' extension$|^running (?:build|bdist|install|egg_info|develop)\w*$|^━/,
      matches: ['copying z/errors.py -> build/lib/z'],
      rejects: [
        'writing output... [ 40%] index',
        'Collection failed',
        'copying results to the archive',
        'writing the summary',
      ],
    },
  ],
  phases: [
    {
      id: 'wheel',
      level: 'package',
      edge: 'start',
      name: 'Building wheels',
      pattern: /^Building wheels for collected packages/,
      matches: ['Building wheels for collected packages: z'],
      rejects: ['Building wheels is slow'],
    },
    {
      id: 'install',
      level: 'package',
      edge: 'start',
      name: 'Installing packages',
      pattern: /^Installing collected packages/,
      matches: ['Installing collected packages: z'],
      rejects: ['Installing build dependencies'],
    },
    {
      id: 'installed',
      level: 'package',
      edge: 'end',
      name: 'Installing packages',
      pattern: /^Successfully installed /,
      matches: ['Successfully installed z-1.0'],
      rejects: ['Successfully built z'],
    },
  ],
}
