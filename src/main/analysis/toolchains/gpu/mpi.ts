import type { Toolchain } from '../../rule.ts'

export const mpi: Toolchain = {
  tool: 'mpi',
  rules: [
    {
      id: 'frame',
      role: 'frame',
      pattern:
        /^\[[\w.-]+:\d+\] (?:\[ ?\d+\] |\*\*\* End of error|Signal code|Failing at address|\*\*\* (?:reported by|on (?:a NULL )?communicator|MPI_ERR|and potentially|  ))/,
      matches: ['[node1:311] [ 2] ./solver(main+0x1d)[0x4011]'],
      rejects: ['[node1:311] mca: base: components_open'],
    },
    {
      id: 'error',
      role: 'fatal',
      pattern:
        /^(?:\[[\w.-]+:\d+\] )?(?<message>\*\*\* An error occurred in MPI_\w+|Signal: \w.*)|Fatal error in P?MPI_\w+.*|^There are not enough slots available.*|Caught signal \d+ \(.*/,
      matches: ['[node1:311] *** An error occurred in MPI_Recv', '[node1:311] Signal: Segmentation fault (11)'],
      rejects: ['[node1:311] Signal handlers installed'],
    },
    {
      id: 'aborted',
      role: 'consequence',
      telling: true,
      body: 'paragraph',
      pattern:
        /^MPI_ABORT was invoked|^(?:mpirun|mpiexec|prterun|orterun) (?:noticed that|has exited due to|was unable to)|BAD TERMINATION OF ONE OF YOUR|application called MPI_Abort/,
      matches: ['mpirun noticed that process rank 1 with PID 0 on node n exited on signal 9 (Killed).'],
      rejects: ['mpirun -np 4 ./solver'],
    },
    {
      id: 'job-failed',
      role: 'consequence',
      fallback: true,
      body: 'paragraph',
      pattern: /^Primary job +terminated normally, but|^(?:mpirun|mpiexec|prterun) detected that one or more/,
      matches: ['Primary job  terminated normally, but 1 process returned'],
      rejects: ['Primary job started'],
    },
  ],
}
