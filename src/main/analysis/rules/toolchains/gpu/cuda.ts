import type { Toolchain } from '../../rule.ts'
import { XID_RULES } from './xid.ts'

const SURFACES_LATE = 'Kernel errors surface late: run with CUDA_LAUNCH_BLOCKING=1 to see the call that failed.'

/** The CUDA runtime, the driver and their libraries, whichever program passes their errors on. */
export const cuda: Toolchain = {
  tool: 'cuda',
  rules: [
    ...XID_RULES,
    {
      id: 'advice',
      role: 'detail',
      pattern:
        /^CUDA kernel errors might be|^For debugging consider passing|^Compile with `TORCH_USE_CUDA_DSA|^Search for `cuda\w+' in/,
      matches: ['For debugging consider passing CUDA_LAUNCH_BLOCKING=1'],
      rejects: ['For debugging, see the wiki'],
    },
    {
      id: 'device-assert',
      role: 'fatal',
      kind: 'crash',
      oneCause: true,
      pattern: /block: \[[\d,]+\], thread: \[[\d,]+\]:? (?<message>Assertion .*)/,
      matches: ['a.cu:7: void k(int): block: [0,0,0], thread: [3,0,0] Assertion `i < n` failed.'],
      rejects: ['block: [0,0,0], thread: [3,0,0] value 4'],
    },
    {
      id: 'out-of-memory',
      role: 'fatal',
      kind: 'gpu-memory',
      pattern:
        /(?<message>(?:CUDA|HIP) out of memory\.(?: Tried to allocate [\d.]+ \w+)?|(?:allocating [\d.]+ \w+ on device \d+: )?(?:cuda|hip)Malloc\w* failed: out of memory|RESOURCE_EXHAUSTED: (?:Out of memory|Failed to allocate).*|ResourceExhaustedError: +OOM.*)/,
      matches: [
        'torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 20.00 GiB. GPU 0 has',
        'XlaRuntimeError: RESOURCE_EXHAUSTED: Out of memory while trying to allocate 8 bytes.',
      ],
      rejects: ['to avoid running out of memory, lower the batch size'],
    },
    {
      id: 'aftermath',
      role: 'fatal',
      kind: 'crash',
      symptom: true,
      crash: true,
      advice: { withoutBacktrace: SURFACES_LATE },
      pattern:
        /^(?:[\w.]+: )?(?<message>(?:CUDA|HIP|ROCm) error: (?:unspecified launch failure|device-side assert triggered).*)/,
      matches: ['CUDA error: unspecified launch failure'],
      rejects: ['CUDA error: out of memory'],
    },
    {
      id: 'runtime-error',
      role: 'fatal',
      kind: 'crash',
      pattern:
        /^(?![WI]\d{4} |\[[WI]|warn|WARN|.*(?:Warning: | NCCL WARN |"[^"]*\);$)).*?(?<message>\b(?:(?:CUDA|Cuda|cuda|cuDNN|CUDNN|cuBLAS|CUBLAS|cuFFT|cusolver) (?:[Rr]untime |[Dd]river |API )?(?:[Ee]rror|ERROR|[Ff]ailure|call failed)(?::| at | in | \(?\d+| '| #)|Cuda (?:failure|error) \S+:\d|Triton Error \[|GPUassert: |call to cu\w+ returned error |libomptarget fatal error)(?! ?(?:no error|0\b|cudaSuccess)).*)/,
      crash: true,
      advice: { withoutBacktrace: SURFACES_LATE },
      matches: [
        'RuntimeError: CUDA error: an illegal memory access was encountered',
        'CUDA error at a.cu:31 code=35(cudaErrorInsufficientDriver)',
      ],
      rejects: ['int e = report("CUDA error: no launch");', 'CUDA error checking is on', 'last CUDA error: no error'],
    },
    {
      id: 'startup-noise',
      role: 'ignore',
      pattern:
        /Unable to register cu(?:DNN|FFT|BLAS) factory|dso_loader\.cc:\d+\] Could not load dynamic library|failed call to cuInit|Could not find TensorRT|computation placer already registered|slow_operation_alarm\.cc|Delay kernel timed out: |libdc1394 error: |Executor start aborting \(this does not indicate/,
      matches: ['E cuda_dnn.cc:8310] Unable to register cuDNN factory: Attempting to register'],
      rejects: ['Unable to register the device'],
    },
    {
      id: 'status',
      role: 'error',
      pattern:
        /\b(?<![=-]> )(?!\w+ [=-]> )(?:CUDA_ERROR_[A-Z_]+|CU(?:DNN|BLAS|SPARSE|SOLVER)_STATUS_(?!SUCCESS)[A-Z_]+|cudaError[A-Z]\w+(?![\w(]))(?<!:\d+: warning.*)|no kernel image is available|driver version is insufficient for CUDA|no CUDA-capable device is detected|Driver\/library version mismatch|NVIDIA-SMI has failed|an illegal memory access was encountered|could not select device driver|^THCudaCheck FAIL |\bCL_(?:BUILD_PROGRAM_FAILURE|OUT_OF_(?:RESOURCES|HOST_MEMORY)|MEM_OBJECT_ALLOCATION_FAILURE)\b|\bVK_ERROR_(?:DEVICE_LOST|OUT_OF_DEVICE_MEMORY)\b|\b(?:cuda|hip|cublas|cudnn)[A-Z]\w+(?:\(.*\))? (?:failed|returned (?:error|[1-9]))/,
      fallback: true,
      matches: [
        'clBuildProgram(): CL_BUILD_PROGRAM_FAILURE',
        'cudaGetDeviceCount returned 802',
        'cuInit returned CUDA_ERROR_NO_DEVICE',
        'Failed to initialize NVML: Driver/library version mismatch',
      ],
      rejects: ['status CUBLAS_STATUS_SUCCESS', 'cudaError_t status;'],
    },
    {
      id: 'memcheck',
      role: 'fatal',
      kind: 'crash',
      layout: { body: 'paragraph' },
      pattern:
        /^========= (?<message>Invalid __\w+__ (?:read|write).*|Program hit .*|Error: .*|Uninitialized __.*|Barrier error detected.*|Leaked [\d,]+ bytes.*)|^CUDA Exception: .+/,
      matches: [
        '========= Barrier error detected. Divergent thread(s) in warp',
        '========= Leaked 4,096 bytes at 0x7f2a',
        'CUDA Exception: Warp Illegal Address',
        '========= Invalid __global__ write of size 4 bytes',
      ],
      rejects: ['========= COMPUTE-SANITIZER'],
    },
    {
      id: 'memcheck-failed',
      role: 'consequence',
      pattern: /^========= (?:ERROR SUMMARY: [1-9]|RACECHECK SUMMARY: .*\([1-9]\d* error)/,
      matches: [
        '========= ERROR SUMMARY: 2 errors',
        '========= RACECHECK SUMMARY: 1 hazard displayed (1 error, 0 warnings)',
      ],
      rejects: [
        '========= ERROR SUMMARY: 0 errors',
        '========= RACECHECK SUMMARY: 1 hazard displayed (0 errors, 1 warning)',
      ],
    },
    {
      id: 'profiler',
      role: 'error',
      pattern: /^==ERROR== (?<message>.+)/,
      matches: [
        '==ERROR== ERR_NVGPUCTRPERM - The user does not have permission to access NVIDIA GPU Performance Counters',
      ],
      rejects: ['==PROF== Connected to process 71'],
    },
    {
      id: 'library',
      role: 'error',
      kind: 'dependency',
      pattern:
        /^(?:Could not (?:load library|locate)|Unable to load any of) \{?(?:lib)?(?:cu|nv|zlibwapi).*|^Could not find any \S+(?: \S+)? (?:matching version|in any subdirectory).*|^Inconsistent CUDA toolkit path.*|nvidia-container-cli: .*error: .+|(?<message>Loaded runtime CuDNN library: .*)|libdevice not found at .*/,
      matches: [
        'E cuda_dnn.cc:407] Loaded runtime CuDNN library: 8.5.0 but source was compiled with: 8.6.0.',
        'Could not load library libcudnn_graph.so.9.',
      ],
      rejects: ['Could not locate the cache'],
    },
    {
      id: 'tensorrt',
      role: 'error',
      oneCause: true,
      pattern: /(?:\[TRT\] \[E\]|\[E\] \[TRT\]) (?<message>.+)/,
      matches: ['[03/01/2025-10:00:00] [TRT] [E] 4: Error Code 4: Internal Error'],
      rejects: ['[TRT] [W] TF32 is off'],
    },
    {
      id: 'driver-mismatch',
      role: 'error',
      kind: 'dependency',
      pattern: /NVRM: (?<message>API mismatch.*)/,
      matches: ['NVRM: API mismatch: the client has the version 550.54, but'],
      rejects: ['NVRM: loading NVIDIA UNIX x86_64 Kernel Module'],
    },
  ],
  facts: [
    {
      id: 'driver',
      name: 'Driver',
      pattern:
        /(?:Driver Version *: |Nvidia driver version: |Kernel Module +|NVIDIA-Linux-\w+-|\/dkms\/nvidia[\w-]*\/)(?<value>\d{3}\.[\d.]*\d)/,
      matches: ['| NVIDIA-SMI 550.54   Driver Version: 550.54.14   CUDA Version: 12.4 |'],
      rejects: ['Driver Version: unknown'],
    },
    {
      id: 'runtime',
      name: 'CUDA',
      pattern:
        /^(?:CUDA runtime version|CUDA used to build PyTorch|(?:-- +)?(?:\w+: )?CUDA (?:[Vv]ersion|detected)) *: (?<value>\d+\.[\d.]+)/,
      matches: ['CUDA runtime version: 12.1.105', '--   CUDA version        : 11.8'],
      rejects: ['CUDA runtime version: Could not collect'],
    },
    {
      id: 'gpu',
      name: 'GPU',
      pattern:
        /(?:Device \d+: "?|GPU \d+: |\bname: |^\| +\d+ {2})(?<value>(?:NVIDIA|Tesla|GeForce|Quadro|AMD (?:Radeon|Instinct)) [\w-]+(?: [\w-]+)*)/,
      matches: ['  Device 0: NVIDIA GeForce RTX 4090, compute capability 8.9', 'GPU 0: Tesla T4 (UUID: GPU-1)'],
      rejects: ['Device 0: none'],
    },
    {
      id: 'capability',
      name: 'Compute capability',
      pattern: /(?:[Cc]ompute [Cc]apability:?|CUDA Capability Major\/Minor version number:) +(?<value>\d+\.\d)/,
      matches: ['Device 0: NVIDIA L4, compute capability 8.9'],
      rejects: ['compute capability unknown'],
    },
    {
      id: 'cudnn',
      name: 'cuDNN',
      pattern: /(?:Loaded cuDNN version|cuDNN version *:|Found cuDNN: v) *(?<value>\d[\d.]+)/,
      matches: ['Loaded cuDNN version 8902'],
      rejects: ['cuDNN version: Could not collect'],
    },
  ],
}
