import type { Toolchain } from '../rule.ts'
import { bitbake } from './ci/bitbake.ts'
import { buildkite } from './ci/buildkite.ts'
import { codebuild } from './ci/codebuild.ts'
import { debian } from './ci/debian.ts'
import { docker } from './ci/docker.ts'
import { github } from './ci/github.ts'
import { gitlab } from './ci/gitlab.ts'
import { jenkins } from './ci/jenkins.ts'
import { nix } from './ci/nix.ts'
import { portage } from './ci/portage.ts'
import { rpm } from './ci/rpm.ts'
import { taskcluster } from './ci/taskcluster.ts'
import { travis } from './ci/travis.ts'
import { generic } from './generic.ts'
import { cuda } from './gpu/cuda.ts'
import { dkms } from './gpu/dkms.ts'
import { jax } from './gpu/jax.ts'
import { llama } from './gpu/llama.ts'
import { lsf } from './gpu/lsf.ts'
import { mpi } from './gpu/mpi.ts'
import { nccl } from './gpu/nccl.ts'
import { nvcc } from './gpu/nvcc.ts'
import { pbs } from './gpu/pbs.ts'
import { ray } from './gpu/ray.ts'
import { rocm } from './gpu/rocm.ts'
import { ranks } from './gpu/ranks.ts'
import { runs } from './gpu/runs.ts'
import { slurm } from './gpu/slurm.ts'
import { torch } from './gpu/torch.ts'
import { training } from './gpu/training.ts'
import { vllm } from './gpu/vllm.ts'
import { beam } from './languages/beam.ts'
import { cargo } from './languages/cargo.ts'
import { conda } from './languages/conda.ts'
import { ghc } from './languages/ghc.ts'
import { go } from './languages/go.ts'
import { julia } from './languages/julia.ts'
import { jvm } from './languages/jvm.ts'
import { node } from './languages/node.ts'
import { pip } from './languages/pip.ts'
import { python } from './languages/python.ts'
import { r } from './languages/r.ts'
import { ruby } from './languages/ruby.ts'
import { scripts } from './languages/scripts.ts'
import { xcode } from './native/xcode.ts'
import { spack } from './languages/spack.ts'
import { autoconf } from './native/autoconf.ts'
import { bazel } from './native/bazel.ts'
import { catkin } from './native/catkin.ts'
import { cmake } from './native/cmake.ts'
import { colcon } from './native/colcon.ts'
import { conan } from './native/conan.ts'
import { gcc } from './native/gcc.ts'
import { gfortran } from './native/gfortran.ts'
import { ld } from './native/ld.ts'
import { make } from './native/make.ts'
import { meson } from './native/meson.ts'
import { msvc } from './native/msvc.ts'
import { ninja } from './native/ninja.ts'
import { sanitizers } from './native/sanitizers.ts'
import { vcpkg } from './native/vcpkg.ts'
import { system } from './system.ts'
import { ctest } from './tests/ctest.ts'
import { googletest } from './tests/googletest.ts'
import { jest } from './tests/jest.ts'
import { junit } from './tests/junit.ts'
import { linters } from './tests/linters.ts'
import { pytest } from './tests/pytest.ts'
import { rspec } from './tests/rspec.ts'
import { tap } from './tests/tap.ts'

/** Where two rules match one line, the earlier toolchain wins: a narrow format goes before the wide one that it resembles. */
export const TOOLCHAINS: readonly Toolchain[] = [
  ray,
  vllm,
  nvcc,
  cuda,
  rocm,
  nccl,
  torch,
  jax,
  llama,
  mpi,
  slurm,
  lsf,
  pbs,
  bitbake,
  portage,
  vcpkg,
  conan,
  colcon,
  catkin,
  dkms,
  ld,
  ghc,
  googletest,
  gfortran,
  msvc,
  make,
  ninja,
  cmake,
  meson,
  autoconf,
  bazel,
  xcode,
  sanitizers,
  beam,
  gcc,
  nix,
  docker,
  gitlab,
  jenkins,
  travis,
  buildkite,
  codebuild,
  taskcluster,
  rpm,
  debian,
  github,
  pip,
  conda,
  spack,
  julia,
  jvm,
  ruby,
  go,
  r,
  scripts,
  system,
  python,
  node,
  cargo,
  ctest,
  pytest,
  junit,
  jest,
  rspec,
  tap,
  linters,
  runs,
  ranks,
  training,
  generic,
]
