import type { Toolchain } from '../../rule.ts'

/** By the words after `DUE TO`. */
const CANCELLATIONS: Record<string, string> = {
  'TIME LIMIT': 'Cancelled at the time limit',
  PREEMPTION: 'Preempted: the scheduler gave its nodes to another job',
  'JOB REQUEUE': 'Stopped and put back in the queue by the scheduler',
  'NODE FAILURE': 'Cancelled because a node failed',
}

export const slurm: Toolchain = {
  tool: 'slurm',
  rules: [
    {
      id: 'housekeeping',
      role: 'ignore',
      pattern:
        /^slurmstepd[\w-]*: error: (?:_is_a_lwp|_cgroup_procs_check|.*[Uu]nable to (?:remove|unlink|destroy|send task exit)|.*acct_gather)/,
      matches: ['slurmstepd: error: _is_a_lwp: open() /proc/71/status failed'],
      rejects: ['slurmstepd: error: execve(): train: No such file or directory'],
    },
    {
      id: 'limit',
      role: 'fatal',
      summary: ([{ reason = '', message = '' } = {}]) => CANCELLATIONS[reason.trim()] ?? message,
      pattern:
        /error: (?<message>\*\*\* (?:JOB|STEP) .* DUE TO (?<reason>[A-Z ]*).*|Detected \d+ oom[-_]kill.*|Exceeded (?:job|step) memory limit.*)/,
      matches: [
        'slurmstepd: error: *** JOB 71 ON n1 CANCELLED AT 2025-01-01T10:00:00 DUE TO TIME LIMIT ***',
        'slurmstepd: error: Detected 1 oom_kill event in StepId=71.0.',
      ],
      rejects: ['#SBATCH --time=10'],
    },
    {
      id: 'task-exited',
      role: 'consequence',
      symptom: true,
      pattern: /^(?<tool>srun): error: \S+ tasks? [\d,-]+: Exited with exit code/,
      matches: ['srun: error: n1: task 0: Exited with exit code 1'],
      rejects: ['srun: error: n1: task 0: Killed'],
    },
    {
      id: 'task-failed',
      role: 'consequence',
      telling: true,
      symptom: true,
      pattern:
        /^(?<tool>srun): error: \S+ tasks? [\d,-]+: (?<message>.+)|error: \*\*\* (?:JOB|STEP) \S+ ON \S+ CANCELLED|^srun: Job step aborted/,
      matches: ['srun: error: n1: task 0: Out Of Memory'],
      rejects: ['srun: job 71 queued and waiting for resources'],
    },
    {
      id: 'container-failed',
      role: 'consequence',
      // Pyxis quotes the container runtime's log between these lines.
      pattern:
        /^slurmstepd[\w-]*: error: (?:pyxis: couldn't start container|spank: required plugin|Failed to invoke spank)/,
      matches: [
        "slurmstepd: error: pyxis: couldn't start container",
        'slurmstepd: error: spank: required plugin spank_pyxis.so: task_init() failed with rc=-1',
        'slurmstepd: error: Failed to invoke spank plugin stack',
      ],
      rejects: ['slurmstepd: error: pyxis:     [ERROR] No such image'],
    },
    {
      id: 'container-log',
      role: 'ignore',
      pattern:
        /^slurmstepd[\w-]*: error: pyxis: (?:(?:child \d+|container start) failed|failed to (?:import docker|create container)|printing | +\[(?:INFO|WARN)\])/,
      matches: [
        'slurmstepd: error: pyxis: child 71 failed with error code: 1',
        'slurmstepd: error: pyxis: failed to import docker image',
        'slurmstepd: error: pyxis: printing enroot log file:',
        'slurmstepd: error: pyxis:     [INFO] Fetching image manifest',
      ],
      rejects: ['slurmstepd: error: pyxis:     [ERROR] No such image'],
    },
    {
      id: 'error',
      role: 'error',
      pattern: /^(?:srun|sbatch|salloc|slurmstepd[\w-]*): error: (?<message>.+)/,
      matches: ['sbatch: error: Batch job submission failed: Invalid partition name specified'],
      rejects: ['sbatch: Submitted batch job 71'],
    },
  ],
}
