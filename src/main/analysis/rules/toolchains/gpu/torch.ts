import type { Toolchain } from '../../rule.ts'

/** PyTorch's C++ side and its launchers: torchrun and DeepSpeed. */
export const torch: Toolchain = {
  tool: 'torch',
  rules: [
    {
      id: 'frame',
      role: 'frame',
      pattern: /^frame #\d+: |^Exception raised from \S+ at /,
      matches: ['frame #0: c10::Error::Error() + 0x57 (0x7f in libc10.so)'],
      rejects: ['frame 12 rendered'],
    },
    {
      id: 'warning',
      role: 'warning',
      pattern: /^(?:W\d{4} \S+ +\d+ \S+\.py:\d+|\[W\d* [^\]]{0,60}\.(?:cpp|h):\d+)\] (?<message>.+)/,
      matches: [
        'W0301 10:00:00.123000 71 torch/_dynamo/convert_frame.py:824] Traceback (most recent call last):',
        '[W socket.cpp:426] The server socket has failed to bind',
      ],
      rejects: ['[E socket.cpp:462] The server socket has failed to listen'],
    },
    {
      id: 'rank-killed',
      role: 'consequence',
      telling: true,
      crash: true,
      // A launcher names the rank that failed first. One that was killed had no chance to print anything.
      pattern: /(?<message>failed \(exitcode: -9\) local_rank: \d+.*|process \S+ terminated with signal SIGKILL)/,
      matches: [
        'E0101 api.py:869] failed (exitcode: -9) local_rank: 0 (pid: 7) of binary: python',
        'torch.multiprocessing.spawn.ProcessExitedException: process 1 terminated with signal SIGKILL',
      ],
      rejects: ['failed (exitcode: -15) local_rank: 0'],
    },
    {
      id: 'rank-failed',
      role: 'consequence',
      telling: true,
      symptom: true,
      pattern:
        /(?<message>failed \(exitcode: -?\d+\) local_rank: \d+.*|exits with return code = -?[1-9].*|process \d+ terminated with (?:signal|exit code) .*)/,
      matches: ['E0101 api.py:869] failed (exitcode: 1) local_rank: 0 (pid: 7) of binary: python'],
      rejects: ['local_rank: 0 started'],
    },
    {
      id: 'terminated',
      role: 'error',
      symptom: true,
      pattern: /SignalException: Process \d+ got signal: (?:15|2|1)$/,
      matches: ['torch.distributed.elastic.multiprocessing.api.SignalException: Process 71 got signal: 15'],
      rejects: ['SignalException: Process 71 got signal: 11'],
    },
    {
      id: 'launcher-failed',
      role: 'consequence',
      layout: { body: 'section', encloses: true },
      pattern: /^torch\.distributed\.elastic\.\S*ChildFailedError/,
      advice: {
        withoutDetail:
          "The failing rank's traceback is not in the log. Run torchrun with --tee 3, or decorate main with @record.",
      },
      matches: ['torch.distributed.elastic.multiprocessing.errors.ChildFailedError: '],
      rejects: ['import torch.distributed.elastic'],
    },
    {
      id: 'extension-failed',
      role: 'consequence',
      pattern: /^RuntimeError: Error (?:compiling objects for|building) extension/,
      layout: { leads: true },
      matches: ['RuntimeError: Error compiling objects for extension'],
      rejects: ['RuntimeError: Error loading weights'],
    },
    {
      id: 'extension-refused',
      role: 'fatal',
      kind: 'configure',
      pattern:
        /(?<message>The detected CUDA version \(.*\) mismatches.*|The current installed version of \S+ \(.*\) is (?:greater|less) than.*|CUDA_HOME environment variable is not set.*|Ninja is required to load.*|Unknown CUDA arch \(.*)(?<!raise .*)/,
      matches: [
        'RuntimeError: The current installed version of g++ (12.3.0) is greater than the maximum required version',
      ],
      rejects: ["    raise OSError('CUDA_HOME environment variable is not set. '"],
    },
    {
      id: 'worker-failed',
      role: 'consequence',
      layout: { leads: true },
      pattern:
        /^torch\.multiprocessing\.spawn\.ProcessRaisedException:|^\w+(?:Error|Exception): Caught \w+ in (?:DataLoader worker|replica|pin memory)/,
      matches: ['RuntimeError: Caught RuntimeError in replica 0 on device 0.'],
      rejects: ['Caught a replica'],
    },
    {
      id: 'connected',
      role: 'chatter',
      pattern: /^\[Gloo\] Rank .*is connected to /,
      matches: ['[Gloo] Rank 0 is connected to 1 peer ranks. Expected number of connected peer ranks is : 1'],
      rejects: ['[Gloo] Rank 0 cannot connect'],
    },
    {
      id: 'shutdown',
      role: 'ignore',
      pattern: /Sending process \d+ closing signal|destroy_process_group\(\) was not called/,
      matches: ['W0101 api.py:897] Sending process 12 closing signal SIGTERM'],
      rejects: ['Sending process list'],
    },
  ],
  facts: [
    {
      id: 'version',
      name: 'PyTorch',
      pattern: /(?:PyTorch version: |torch\.__version__ += )(?<value>\d\S+)/,
      matches: ['torch.__version__  = 2.3.0+cu121'],
      rejects: ['PyTorch version: N/A'],
    },
  ],
}
