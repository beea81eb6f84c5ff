import type { Toolchain } from '../../rule.ts'

/** GitHub Actions and Azure Pipelines. */
export const github: Toolchain = {
  tool: 'github',
  rules: [
    {
      id: 'step-failed',
      role: 'consequence',
      scope: 'step',
      pattern:
        /^(?:##\[error\]|Error: )(?:Process completed with exit code|The process '.*' failed with exit code|(?:Bash|Cmd\.exe|PowerShell) exited with code|Docker build failed|\w+ exited with code [1-9])/,
      matches: ['##[error]Process completed with exit code 2.'],
      rejects: ['Process completed.'],
    },
    {
      id: 'stopped',
      role: 'consequence',
      scope: 'step',
      telling: true,
      pattern:
        /^##\[error\](?<message>The (?:operation was canceled|job running on|runner has received|action .*timed out).*)/,
      matches: ['##[error]The operation was canceled.'],
      rejects: ['The operation was cancelled by design'],
    },
    {
      id: 'annotation',
      role: 'consequence',
      fallback: true,
      telling: true,
      pattern: /^##\[error\](?<message>.+)/,
      matches: ['##[error]Input required and not supplied: token'],
      rejects: ['##[debug]no error'],
    },
    {
      id: 'warning',
      role: 'warning',
      fallback: true,
      pattern: /^##\[warning\](?<message>.+)/,
      matches: ['##[warning]The cache was not found'],
      rejects: ['##[notice]done'],
    },
    {
      id: 'marker',
      role: 'chatter',
      pattern: /^##\[(?:endgroup|debug|command|section|group)\]|^\[command\]|^shell: \S+/,
      matches: ['##[group]Run make || echo "error: no"'],
      rejects: ['## Heading'],
    },
    {
      id: 'job-ended',
      role: 'success',
      pattern: /^Cleaning up orphan processes$/,
      matches: ['Cleaning up orphan processes'],
      rejects: ['Cleaning up'],
    },
  ],
  phases: [
    {
      id: 'step',
      level: 'step',
      edge: 'start',
      checkpoint: true,
      pattern: /^##\[(?:group\](?=Run )|section\]Starting: )(?<name>.+)/,
      matches: ['##[group]Run make'],
      rejects: ['##[group]Runner Image'],
    },
    {
      id: 'set-up',
      level: 'step',
      edge: 'start',
      name: 'Set up job',
      pattern: /^Current runner version: /,
      matches: ["Current runner version: '2.320.0'"],
      rejects: ['Current version: 2'],
    },
    {
      id: 'clean-up',
      level: 'step',
      edge: 'start',
      name: 'Post job cleanup',
      pattern: /^Post job cleanup\.$/,
      matches: ['Post job cleanup.'],
      rejects: ['Post job'],
    },
    {
      id: 'group',
      level: 'group',
      edge: 'start',
      pattern: /^(?:##\[group\](?!Run )|::group::)(?<name>.+)/,
      matches: ['##[group]Fetching the repository'],
      rejects: ['##[group]Run make'],
    },
    {
      id: 'group-end',
      level: 'group',
      edge: 'end',
      pattern: /^(?:##\[endgroup\]|::endgroup::)/,
      matches: ['##[endgroup]'],
      rejects: ['endgroup'],
    },
  ],
}
