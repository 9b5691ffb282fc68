import { NVCC_FAST_MATH, NVCC_FLAGS } from './nvcc-flags';
import type { BuildTarget } from './types';

// Calls into these are rewritten or get a blocker, so nothing of them is left to link.
const LIBRARIES = '(?:cublas|cufft|curand|cusparse|cusolver|cudnn|nccl|npp|nvrtc|nvjpeg|nvJitLink|cupti|nvidia-ml)\\w*';

export const SYCL_BUILD: BuildTarget = {
  prefix: 'SYCL',
  compilers: {
    'c++': {
      variable: 'SYCL_CXX',
      command: 'icpx',
      replaces: /^(?:nvcc|(?:g|c|clang|nvc|pgc)\+\+|icp[cx])$/,
      // nvcc optimises device code unasked, and only warns of narrowing and of `register`.
      baseFlags: '-std=c++17 -O2 -Wno-c++11-narrowing -Wno-register',
    },
  },
  // icpx's default floating-point model and its loop optimiser both change results.
  flags: '-fsycl -fp-model=precise -mllvm -loopopt=0',
  targetFlags: '',
  flagRules: [
    { names: NVCC_FAST_MATH, to: '-ffast-math -fno-finite-math-only -fno-associative-math' },
    { names: new RegExp(`-l${LIBRARIES}`), to: '' },
    ...NVCC_FLAGS,
  ],
  cudaExtensions: ['cpp', 'cxx', 'cc', 'c++'],
  leastStandard: 17,
  whenUnoptimised: '-Xarch_device -O2',
  cmake: {
    cudaBecomes: 'CXX',
    packages: /^CUDA(?:Toolkit)?$/,
    argument: (word) => (new RegExp(`^(?:CUDA::\\w+|cudart(?:_static)?|${LIBRARIES})$`).test(word) ? '' : undefined),
  },
};
