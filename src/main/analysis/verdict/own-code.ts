/** Places that the user did not write: the system, a toolchain, a package manager's store, vendored sources. */
const FOREIGN = [
  /(?:^|[\s"'(‘])(?:\/usr\/(?!src\/app)|\/lib(?:64)?\/|\/opt\/|\/nix\/store\/|\/rustc\/|\/System\/|\/Library\/|\/Applications\/)/,
  /[/\\](?:site-packages|dist-packages|node_modules|\.cargo|\.rustup|\.julia[/\\]packages|\.m2|\.gradle|\.rvm|gems|pkg[/\\]mod)[/\\]/,
  /(?:^|[\s"'(/\\])(?:third[_-]?party|3rdparty|vendor(?:ed)?|external|extern|_deps|sysdeps|csu|nptl|libsanitizer)[/\\]/i,
  /[/\\]lib[/\\]python\d|[/\\]include[/\\]c\+\+[/\\]|\/go\/src\/(?:testing|runtime)\/|[/\\](?:cutlass|thrust|cub|boost|Eigen|eigen3|cccl)[/\\]/,
  /Program Files|<(?:frozen |string>|built-in>|command-line>|unknown>)|\bnode:|\(Native Method\)/,
  /^at (?:java|javax|jdk|sun|org\.junit|junit|org\.apache\.maven|org\.gradle|hudson)\./,
  /(?:@|at) \.\/\w+\.jl:|@ (?:Base|Core|Main \.\/|Pkg|Test)\b|\blibc\.so|\bin (?:_start|__libc_\w+|__interceptor_\w+)\b/,
]

export function isOwnCode(place: string): boolean {
  return !FOREIGN.some((pattern) => pattern.test(place))
}
