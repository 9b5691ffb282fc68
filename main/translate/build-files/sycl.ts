import { NVCC_FAST_MATH, NVCC_FLAGS } from './nvcc-flags';
import type { BuildTarget } from './types';

/** What cuBLAS and cuFFT become. icpx takes it as a library when it links. */
const ONEMKL = '-qmkl';
const IN_ONEMKL = '(?:cublas|cufft)(?:_static)?';
// Calls into these are rewritten or get a blocker, so nothing of them is left to link.
const LIBRARIES = '(?:cublas|cufft|curand|cusparse|cusolver|cudnn|nccl|npp|nvrtc|nvjpeg|nvJitLink|cupti|nvidia-ml)\\w*';

/** Intel's CPU runtime lets one kernel's test of an index change that of another in the same image. */
export const IMAGE_FOR_EACH_KERNEL = '-fsycl-device-code-split=per_kernel';

/** icpx's defaults change results. docs/cuda-to-sycl.md gives the reason for each flag. */
export const ICPX_FLAGS = [
  '-fsycl',
  IMAGE_FOR_EACH_KERNEL,
  '-fp-model=precise',
  '-foffload-fp32-prec-sqrt',
  '-Wl,-lm',
  '-Qunused-arguments',
  '-Xarch_host',
  '-fwrapv',
  '-mllvm',
  '-loopopt=0',
];

/** As with nvcc, host code is not affected. */
const FAST_MATH = ['-ffast-math', '-fno-finite-math-only', '-fno-associative-math']
  .map((flag) => `-Xarch_device ${flag} `)
  .join('')
  .concat('-DPW_FAST_MATH');

export const SYCL_BUILD: BuildTarget = {
  prefix: 'SYCL',
  compilers: {
    'c++': {
      variable: 'SYCL_CXX',
      command: 'icpx',
      replaces: /^(?:nvcc|(?:g|c|clang|nvc|pgc)\+\+|icp[cx])$/,
      // nvcc optimises device code unasked, and only warns of narrowing and of `register`.
      // SYCL compilers start at C++17, and acpp refuses a second -std.
      // CUDA code reads memory through other types, as in loading eight halves as a float4.
      // GCC 16's library would draw other numbers from a seeded <random> than those that nvcc supports.
      baseFlags: '-O2 -fno-strict-aliasing -Wno-c++11-narrowing -Wno-register -D_GLIBCXX_USE_OLD_GENERATE_CANONICAL',
    },
  },
  flags: ICPX_FLAGS.join(' '),
  // Of cuRAND only the host's generators need it, and projects link the library for the rest too.
  projectFlags: ({ texts }) =>
    [...texts.values()].some((text) => text.includes('curandCreateGenerator')) ? ONEMKL : '',
  targetFlags: '',
  flagRules: [
    { names: NVCC_FAST_MATH, to: FAST_MATH, notForC: true },
    { names: /-stdpar(?:=gpu)?/, to: '-fsycl-pstl-offload' },
    { names: new RegExp(`-l${IN_ONEMKL}|-cudalib=(?:.*,)?${IN_ONEMKL}(?:,.*)?`), to: ONEMKL, notForC: true },
    { names: new RegExp(`-l${LIBRARIES}`), to: '' },
    ...NVCC_FLAGS,
  ],
  cudaExtensions: ['cpp', 'cxx', 'cc', 'c++'],
  leastStandard: 17,
  whenUnoptimised: '-Xarch_device -O2',
  cmake: {
    cudaBecomes: 'CXX',
    packages: /^CUDA(?:Toolkit)?$/,
    argument: (word) =>
      new RegExp(`^(?:CUDA::)?${IN_ONEMKL}$`).test(word)
        ? ONEMKL
        : new RegExp(`^(?:CUDA::\\w+|culibos|cudadevrt|cudart(?:_static)?|${LIBRARIES})$`).test(word)
          ? ''
          : undefined,
  },
};
