import { languageOf } from '../languages';
import type { Project } from '../types';
import { NVCC_FAST_MATH, NVCC_FLAGS } from './nvcc-flags';
import type { BuildTarget } from './types';

const LIBRARY = /^(?:CUDA::)?(?:cu(blas|fft|rand|sparse|solver)|(nccl)|(nvrtc))(?:_static)?$/;
const SEPARATE_COMPILATION =
  /-(?:rdc|relocatable-device-code)[= ]true|\s--?(?:dc|device-c)\b|CUDA_SEPARABLE_COMPILATION/;

/** ROCm's library for one of CUDA's. */
function rocmLibrary(name: string): string | undefined {
  const [, maths, nccl, rtc] = LIBRARY.exec(name) ?? [];
  return maths ? `hip${maths}` : nccl ? 'rccl' : rtc && 'hiprtc';
}

/** Clang wants the flag when it links too, where nvcc needed none, so it goes to every command or to none. */
function linksDeviceCode({ texts }: Project): boolean {
  const languages = [...texts.keys()].map(languageOf);
  const asksForIt = [...texts.values()].some(
    (text, at) => /make/.test(languages[at] ?? '') && SEPARATE_COMPILATION.test(text),
  );
  return asksForIt && languages.filter((language) => language === 'cuda').length > 1;
}

export const HIP_BUILD = {
  prefix: 'HIP',
  compilers: {
    'c++': {
      variable: 'HIP_CXX',
      command: 'hipcc',
      replaces: /^(?:nvcc|(?:g|c|clang|nvc|pgc)\+\+|icp[cx])$/,
      baseFlags: '-std=c++17',
    },
  },
  // nvcc lets memory be read through another type, only warns of narrowing, and lets an error code go unchecked.
  flags: '-fno-strict-aliasing -Wno-c++11-narrowing -Wno-register -Wno-unused-result',
  projectFlags: (project: Project) => (linksDeviceCode(project) ? '-fgpu-rdc' : ''),
  targetFlags: '--offload-arch=gfx90a',
  // Otherwise hipcc builds for NVIDIA wherever it finds nvcc.
  environment: { HIP_PLATFORM: 'amd' },
  flagRules: [
    { names: NVCC_FAST_MATH, to: '-ffast-math -fno-finite-math-only -fno-associative-math', notForC: true },
    { names: ['-x', '--x'], takesValue: true, to: (language) => (language === 'cu' ? '' : `-x ${language}`) },
    {
      names: ['-default-stream', '--default-stream'],
      takesValue: true,
      to: (kind) =>
        kind === 'per-thread' ? '-DHIP_API_PER_THREAD_DEFAULT_STREAM -fgpu-default-stream=per-thread' : '',
      notForC: true,
    },
    {
      names: /-l(?:cu(?:blas|fft|rand|sparse|solver)|nccl|nvrtc)(?:_static)?/,
      to: (flag) => `-l${rocmLibrary(flag.slice(2))}`,
    },
    { names: /-stdpar(?:=gpu)?/, to: '--hipstdpar' },
    { names: /-l(?:nvToolsExt|nvtx3\w*)/, to: '-ldl' },
    { names: /-[DU]__CUDA_NO_HALF_\w+/, to: (flag) => flag.replace('CUDA', 'HIP') },
    ...NVCC_FLAGS,
  ],
  cudaExtensions: ['cpp', 'cxx', 'cc', 'hip'],
  leastStandard: 14,
  cmake: {
    cudaBecomes: 'CXX',
    packages: /^CUDA(?:Toolkit)?$/,
    argument: (word) =>
      rocmLibrary(word) ?? (/^(?:CUDA::\w+|culibos|cudadevrt|cudart(?:_static)?)$/.test(word) ? '' : undefined),
  },
} as BuildTarget;
