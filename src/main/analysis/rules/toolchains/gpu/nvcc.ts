import type { Toolchain } from '../../rule.ts'

/** nvcc and the tools that it drives: the EDG front end, cicc, ptxas, nvlink. Also the NVIDIA HPC compilers. */
export const nvcc: Toolchain = {
  tool: 'nvcc',
  rules: [
    {
      id: 'overload',
      role: 'detail',
      explains: true,
      overload: true,
      pattern: /^\S.*?\(\d+\): note #[\w-]+: (?<message>candidate function .+|.+ does not match.*)/,
      matches: [
        'a.cu(3): note #3327-D: candidate function template "f(T *)" failed deduction',
        'a.cu(3): note #3322-D: number of parameters of function "f(int)" does not match the call',
      ],
      rejects: ['a.cu(3): note #2689-D: expression must have a constant value'],
    },
    {
      id: 'note',
      role: 'detail',
      explains: true,
      pattern:
        /^\S.*?\(\d+\): note(?: #[\w-]+)?: (?!(?:could be|or) +')(?<message>.+)|^(?:operand|argument) types are: .+/,
      matches: [
        'a.cu(3): note #2689-D: expression must have a constant value',
        '            operand types are: const Rgb + int',
      ],
      // The second is MSVC's.
      rejects: ['a.cu(3): notes were taken', "a.h(3): note: could be 'int f(int)'"],
    },
    {
      id: 'instantiation',
      role: 'detail',
      instantiates: true,
      pattern:
        /^(?:detected during )?(?:instantiation|implicit generation|processing of template argument list) (?:of|for) /,
      matches: ['          detected during instantiation of "void f(T) [with T=int]" at line 9 of a.cu'],
      rejects: ['instantiation took 3 s'],
    },
    {
      id: 'aside',
      role: 'detail',
      pattern:
        /^detected during:|^\(\d+\): here$|^\S+\(\d+\): here$|^Remark: The warnings can be suppressed|^\[ \d+ instantiation contexts not shown/,
      matches: ['          detected during:', 'a.cu(12): here'],
      rejects: ['detected 2 GPUs'],
    },
    {
      id: 'misread-declaration',
      role: 'fatal',
      kind: 'compile',
      // A function whose first parameter has an unknown type is read as a variable. The next error names the type.
      symptom: true,
      layout: { gap: 2 },
      pattern: /^(?<place>\S.*?\(\d+\)): error: (?<message>incomplete type "void" is not allowed)/,
      matches: ['a.cu(1): error: incomplete type "void" is not allowed'],
      rejects: ['a.cu(1): error: incomplete type "Mesh" is not allowed'],
    },
    {
      id: 'error',
      role: 'fatal',
      kind: 'compile',
      layout: { gap: 2 },
      pattern:
        /^(?<place>\S.*?\(\d+\)) ?: (?:catastrophic |internal )?[Ee]rror(?: #[\w-]+)? ?: (?<message>.+)|^"[^"]+", line \d+: (?:catastrophic )?error(?: #[\w-]+)?: .+/,
      matches: [
        'src/a.cu(8): error: identifier "n" is undefined',
        'a.cu(2): catastrophic error: cannot open source file "b.h"',
      ],
      rejects: ['retry(3): no error'],
    },
    {
      id: 'warning',
      role: 'warning',
      pattern: /^(?<place>\S.*?\(\d+\)) ?: (?:warning|remark)(?: #[\w-]+)? ?: (?<message>.+)/,
      matches: ['a.cu(3): warning #177-D: variable "error" was declared but never referenced'],
      rejects: ['a.cpp(3): warning C4244: narrowing'],
    },
    {
      id: 'error-count',
      role: 'consequence',
      unconfirmed: true,
      pattern: /^\d+ (?:catastrophic )?errors? detected in (?:the|this) compilation|^Error limit reached/,
      matches: ['2 errors detected in the compilation of "a.cu".'],
      rejects: ['no errors detected'],
    },
    {
      id: 'ptxas-info',
      role: 'chatter',
      pattern: /^(?:ptxas|nvlink) info +: |^\d+ bytes stack frame, |^#\$ /,
      matches: ['ptxas info    : Used 32 registers', '    0 bytes stack frame, 0 bytes spill stores'],
      rejects: ['ptxas is on PATH'],
    },
    {
      id: 'stage-failed',
      role: 'consequence',
      pattern:
        /^(?<tool>ptxas|nvlink|nvcc) (?:fatal|error) +: (?:Ptx assembly aborted|merge_elf failed|'\S+' died with status 0x[0-9A-F]{1,2}\b)|^(?:nvptx-as|pgacclnk|nvacclnk): .*(?:exit status)|mkoffload: fatal error/,
      matches: ['ptxas fatal   : Ptx assembly aborted due to errors'],
      rejects: ['ptxas finished'],
    },
    {
      id: 'ptxas',
      role: 'fatal',
      kind: 'compile',
      pattern: /^ptxas (?:(?<place>.+?), line \d+; )?(?:error|fatal) *: (?<message>.+)/,
      matches: [
        "ptxas /tmp/a.ptx, line 31; error   : Feature 'redux' requires .target sm_80 or higher",
        "ptxas error   : Entry function 'k' uses too much shared data",
      ],
      rejects: ['ptxas --warning-as-error a.ptx'],
    },
    {
      id: 'nvlink',
      role: 'fatal',
      kind: 'link',
      oneCause: true,
      pattern: /^nvlink (?:error|fatal) *: (?<message>.+)/,
      matches: ["nvlink error   : Undefined reference to '_Z1fv' in 'a.o'"],
      rejects: ['nvlink is enabled'],
    },
    {
      id: 'host-compiler-failed',
      role: 'fatal',
      kind: 'compile',
      symptom: true,
      pattern: /^nvcc fatal +: (?<message>Failed to preprocess host compiler properties.*)/,
      matches: ['nvcc fatal   : Failed to preprocess host compiler properties.'],
      rejects: ['nvcc fatal   : Failed to open a.cu'],
    },
    {
      id: 'fatal',
      role: 'fatal',
      kind: 'compile',
      pattern:
        /\b(?:nvcc|cicc|fatbinary|cudafe\+\+|nvrtc)(?:\.exe)?:? (?:fatal|error) *: (?<message>.+?)(?: \[[^\]]+proj\])?$/,
      matches: [
        "nvcc fatal   : Unsupported gpu architecture 'compute_35'",
        "nvcc error   : 'cicc' died due to signal 9 (Kill signal)",
      ],
      rejects: ['nvcc -Werror all-warnings a.cu'],
    },
    {
      id: 'tool-warning',
      role: 'warning',
      pattern: /^(?:nvcc|ptxas|nvlink|fatbinary) (?:\S+, line \d+; )?warning *: (?<message>.+)/,
      matches: ['nvcc warning : Support for offline compilation will be removed'],
      rejects: ['nvcc warnings are off'],
    },
    {
      id: 'front-end',
      role: 'fatal',
      kind: 'compile',
      pattern:
        /^(?:Catastrophic error|Command-line error(?: #\d+)?): .+|Internal Compiler Error \(codegen\).*|^(?:NVFORTRAN|NVC\+\+|PGF90|PGC\w*)-[SF]-\d+-(?<message>.+)|^nv(?:fortran|c\+\+|c)-(?:Error|Fatal)-.+/,
      matches: ['NVFORTRAN-S-0038-Symbol, n, has not been explicitly declared (a.f90)'],
      rejects: ['NVFORTRAN-I-0035-Predefined intrinsic'],
    },
  ],
  facts: [
    {
      id: 'release',
      name: 'CUDA',
      pattern: /^Cuda compilation tools, release [\d.]+, V(?<value>[\d.]+)/,
      matches: ['Cuda compilation tools, release 12.4, V12.4.131'],
      rejects: ['Cuda compilation tools'],
    },
    {
      id: 'toolkit-path',
      name: 'CUDA',
      fallback: true,
      pattern: /(?:\/cuda-|\bcudatoolkit-|\\CUDA\\v|nvidia\/cuda:|-cuda(?=\d\d\.\d+-))(?<value>\d{1,2}\.\d+(?:\.\d+)?)/,
      matches: ['-I/usr/local/cuda-12.2/include', 'FROM nvidia/cuda:12.1.1-devel'],
      rejects: ['/usr/local/cuda/bin'],
    },
    {
      id: 'targets',
      name: 'GPU targets',
      value: 'sm_{value}',
      collects: true,
      pattern: /(?:code=\\?"?\[?(?:compute_\d+,)?sm_|-arch[= ]sm_|' for 'sm_)(?<value>\d+[af]?)/,
      matches: ['nvcc -gencode arch=compute_90,code=sm_90a', 'nvcc -arch=sm_86'],
      rejects: ['-march=native'],
    },
  ],
}
