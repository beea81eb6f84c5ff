import type { Toolchain } from '../../rule.ts'

/** JAX on several hosts. Its errors on one are CUDA's and Python's. */
export const jax: Toolchain = {
  tool: 'jax',
  rules: [
    {
      id: 'peer-lost',
      role: 'fatal',
      kind: 'network',
      symptom: true,
      pattern: /(?<message>Terminating process because the (?:JAX distributed|coordinator) (?:service )?detected .*)/,
      matches: [
        'F0102 10:05:03.123456 71 client.h:80] Terminating process because the JAX distributed service detected fatal errors.',
        'F external/xla/xla/pjrt/distributed/client.h:80] Terminating process because the coordinator detected missing heartbeats.',
      ],
      rejects: ['Terminating process 71'],
    },
  ],
}
