import type { Toolchain } from '../../rule.ts'

export const nccl: Toolchain = {
  tool: 'nccl',
  rules: [
    {
      id: 'info',
      role: 'chatter',
      pattern: /\] NCCL INFO /,
      matches: ['node1:71:71 [0] NCCL INFO NET/Plugin : Plugin load returned 2 : No such file or directory'],
      rejects: ['NCCL_DEBUG=INFO'],
    },
    {
      id: 'going-down',
      role: 'ignore',
      pattern: /\] Some NCCL operations have failed or timed out\./,
      matches: [
        '[E ProcessGroupNCCL.cpp:630] [Rank 3] Some NCCL operations have failed or timed out. Due to the asynchronous nature',
      ],
      rejects: ['Some NCCL operations are slow'],
    },
    {
      id: 'tests-passed',
      role: 'success',
      scope: 'tool',
      pattern: /^# Out of bounds values : 0 OK/,
      matches: ['# Out of bounds values : 0 OK'],
      rejects: ['# Out of bounds values : 3 FAILED'],
    },
    {
      id: 'wrong-values',
      role: 'test',
      pattern: /^# (?<message>Out of bounds values : \d+ FAILED)/,
      matches: ['# Out of bounds values : 3 FAILED'],
      rejects: ['# Out of bounds values : 0 OK'],
    },
    {
      id: 'no-infiniband',
      role: 'sign',
      kind: 'network',
      pattern: / NCCL WARN (?:Failed to open libibverbs|NET\/IB : No device found|NET\/OFI Only EFA)/,
      matches: ['n1:7:9 [0] misc/ibvwrap.cc:63 NCCL WARN Failed to open libibverbs.so[.1]'],
      rejects: ['n1:7:9 [0] NCCL WARN Failed to open the socket'],
    },
    {
      id: 'warn',
      role: 'error',
      logged: true,
      pattern: / NCCL WARN (?<message>.+)/,
      matches: ['node1:71:90 [0] misc/shmutils.cc:72 NCCL WARN Error while creating shared memory segment'],
      rejects: ['NCCL_DEBUG=WARN'],
    },
    {
      id: 'peer-lost',
      role: 'error',
      kind: 'network',
      symptom: true,
      pattern:
        /(?:Error|[Ee]xception): .*(?:gloo.*(?:Connection (?:closed|reset) by peer|Timed out waiting)|failed to pass monitoredBarrier|remote process exited or there was a network error|NCCL communicator was aborted)/,
      matches: [
        'RuntimeError: [../third_party/gloo/gloo/transport/tcp/pair.cc:534] Connection closed by peer',
        'RuntimeError: [gloo/transport/tcp/unbound_buffer.cc:81] Timed out waiting 1800000ms for recv',
        'RuntimeError: Rank 1 failed to pass monitoredBarrier in 30000 ms',
        '[Rank 3] raised the following async exception: NCCL error: remote process exited or there was a network error',
      ],
      rejects: ['OSError: Connection reset by peer'],
    },
    {
      id: 'store-lost',
      role: 'error',
      kind: 'network',
      symptom: true,
      pattern:
        /^torch\.distributed\.Dist(?:Store|Network|Backend)Error: .*(?:by peer|Broken pipe|[Ff]ailed to recv|[Tt]ime(?:d )?out|Connection was likely closed)|^torch\.distributed\.elastic\.[\w.]+\.Rendezvous(?:Connection|Timeout|Closed)Error\b|^ncclRemoteError: .*/,
      matches: [
        'torch.distributed.elastic.rendezvous.api.RendezvousConnectionError: The connection to the C10d store has failed.',
        'torch.distributed.DistNetworkError: Connection reset by peer',
        'torch.distributed.DistStoreError: Timed out after 601 seconds waiting for clients. 7/8 clients joined.',
        'ncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.',
      ],
      rejects: [
        'torch.distributed.DistNetworkError: The server socket has failed to listen on any local network address.',
      ],
    },
    {
      id: 'aborted',
      role: 'fatal',
      symptom: true,
      layout: { below: 'message' },
      summary: '{below}',
      pattern:
        /terminate called after throwing an instance of '(?:c10::Dist(?:Backend|Network|Store)Error|gloo::IoException)'/,
      matches: ["terminate called after throwing an instance of 'c10::DistBackendError'"],
      rejects: ["terminate called after throwing an instance of 'c10::Error'"],
    },
    {
      id: 'timeout',
      role: 'fatal',
      kind: 'network',
      oneCause: true,
      symptom: true,
      pattern:
        /(?<message>Watchdog caught collective operation timeout.*|ProcessGroupNCCL's watchdog got stuck for .*)/,
      matches: [
        "[E ProcessGroupNCCL.cpp:1484] [Rank 1] ProcessGroupNCCL's watchdog got stuck for 480 seconds",
        '[E ProcessGroupNCCL.cpp:563] [Rank 1] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=4)',
      ],
      rejects: ['Watchdog thread started'],
    },
    {
      id: 'error',
      role: 'error',
      layout: { body: 'paragraph' },
      pattern: /(?<message>NCCL (?:error|failure)(?: in)?[: ].*|^nccl\w+Error: .*)/,
      matches: ['torch.distributed.DistBackendError: NCCL error in: NCCLUtils.hpp:275, unhandled system error'],
      rejects: ['NCCL version 2.21.5+cuda12.4'],
    },
  ],
  facts: [
    {
      id: 'version',
      name: 'NCCL',
      pattern: /NCCL version (?<value>\d+\.[\d.]+)/,
      matches: ['NCCL version 2.21.5+cuda12.4'],
      rejects: ['NCCL version unknown'],
    },
  ],
}
