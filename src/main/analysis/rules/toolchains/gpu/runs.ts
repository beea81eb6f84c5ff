import type { Toolchain } from '../../rule.ts'

/** Training, simulations, benchmarks and servers. They log errors and live on, and seldom give an exit status. */
export const runs: Toolchain = {
  tool: 'run',
  rules: [
    {
      id: 'finished',
      role: 'success',
      scope: 'tool',
      pattern:
        /^&&&& PASSED |^Result = PASS|^Total wall time: \d|\] Optimization Done\.$|^`Trainer\.fit` stopped: |^\{'train_runtime': |^Performance: +[\d.]+ +[\d.]+$|^JOB DONE\.$|^GROMACS reminds you: /,
      matches: ['Total wall time: 0:12:31', '&&&& PASSED TensorRT.trtexec'],
      rejects: ['Total wall time: unknown'],
    },
    {
      id: 'serving',
      role: 'success',
      pattern: /^(?:\* )?Running on local URL: |Application startup complete\.$|: server is listening on /,
      matches: ['INFO:     Application startup complete.', 'Running on local URL:  http://127.0.0.1:7860'],
      rejects: ['Application startup failed. Exiting.'],
    },
    {
      id: 'tracker-retry',
      role: 'warning',
      // If the tracker gives up, it raises an exception.
      pattern: /^wandb: ERROR (?<message>Error while calling W&B API: .*)/,
      matches: ['wandb: ERROR Error while calling W&B API: timed out (<Response [500]>)'],
      rejects: ['wandb: ERROR api_key not configured'],
    },
    {
      id: 'request-served',
      role: 'progress',
      pattern: / HTTP\/[12](?:\.[01])?" [2-4]\d\d\b/,
      matches: [
        'INFO:     10.0.0.7:4100 - "POST /generate HTTP/1.1" 200 OK',
        '10.0.0.7:4100 - "POST /generate HTTP/1.1" 400 Bad Request',
      ],
      rejects: ['INFO:     10.0.0.7:4100 - "POST /generate HTTP/1.1" 500 Internal Server Error'],
    },
    {
      id: 'hydra-heading',
      role: 'ignore',
      pattern: /^Error executing job with overrides: |^Set the environment variable HYDRA_FULL_ERROR/,
      matches: ["Error executing job with overrides: ['seed=7']"],
      rejects: ['Error executing the job'],
    },
    {
      id: 'tracker',
      role: 'chatter',
      // A tracker prints the last metrics after a crash too.
      pattern: /^wandb: (?!ERROR|WARNING)/,
      matches: ['wandb:       loss 0.23'],
      rejects: ['wandb: ERROR no key'],
    },
    {
      id: 'step',
      role: 'progress',
      fallback: true,
      pattern:
        /^\[?(?:[Ee]poch|[Ss]tep|[Ii]ter(?:ation)?)[ :=[]+\d(?!.*(?:FAIL|[Ff]ailed|Error|ERROR|error:))|(?:[Ll]oss|[Aa]ccuracy|[Tt]hroughput)'?(?: ?[:=] ?| )\d(?<!(?:ERROR|rror:).*)|\d (?:[GT]FLOP|[GT]Flop|tokens\/s|samples\/s|images\/s)/,
      matches: ['Epoch 10: train error 1.2%', "{'loss': 1.2, 'epoch': 1.0}", 'N = 1024: 912 GFLOPS'],
      rejects: ['step 3 FAILED', 'ERROR: loss 1e9 diverged'],
    },
  ],
}
