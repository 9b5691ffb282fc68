import type { Family } from '../family';
import { offloadEnvironment, offloadRecipe, suiteOf } from '../offload';
import { icpx, noBackEnd } from './dpcpp';

export const icx: Family = {
  id: 'icx',
  models: ['openmp'],
  compilers: ['icpx'],
  places: icpx.places,
  // The conda package of this compiler has no offload runtime.
  version: (text) => (/conda|\/portwright\/toolchains\//.test(text) ? undefined : icpx.version(text)),
  reach: icpx.reach,
  deviceProblem: (toolchain, device) =>
    device.vendor === 'intel' && device.kind === 'gpu'
      ? noBackEnd(toolchain, device)
      : 'icx offloads only to Intel GPUs.',
  recipe: (toolchain) =>
    offloadRecipe(
      suiteOf(toolchain, 'icpx', 'icx', 'ifx'),
      ['-fiopenmp', '-fp-model=precise'],
      ['-fopenmp-targets=spir64'],
    ),
  runEnvironment: (_, device) => offloadEnvironment(device),
};

export const nvc: Family = {
  id: 'nvc',
  models: ['openmp', 'openacc'],
  compilers: ['nvc++'],
  places: { prefixes: ['"${NVHPC_ROOT:-/opt/nvidia/hpc_sdk}"/compilers', '/opt/nvidia/hpc_sdk/Linux_*/*/compilers'] },
  version: (text) => /^nvc\+\+ (\d[\d.]*)/m.exec(text)?.[1],
  deviceProblem: (_, { vendor, kind }) =>
    vendor === 'nvidia' && kind === 'gpu' ? null : 'nvc offloads only to NVIDIA GPUs.',
  recipe: (toolchain, { model, arch }) =>
    offloadRecipe(
      suiteOf(toolchain, 'nvc++', 'nvc', 'nvfortran'),
      [model === 'openacc' ? '-acc=gpu' : '-mp=gpu'],
      arch ? [`-gpu=${arch.replace('sm_', 'cc')}`] : [],
    ),
  runEnvironment: (_, device) => offloadEnvironment(device),
};

/** Cray's wrappers take the device from the craype-accel module that is loaded. */
export const cray: Family = {
  id: 'cray',
  models: ['openmp'],
  compilers: ['CC'],
  version: (text) => /Cray clang version (\d[\d.]*)/.exec(text)?.[1],
  deviceProblem({ env }, { kind }) {
    if (kind !== 'gpu') return "Cray's compilers offload only to GPUs.";
    return env.CRAY_ACCEL_TARGET
      ? null
      : "Add a craype-accel module, such as craype-accel-amd-gfx90a, to the toolchain's profile.";
  },
  recipe: (toolchain) => offloadRecipe(suiteOf(toolchain, 'CC', 'cc', 'ftn'), ['-fopenmp'], []),
  runEnvironment: (_, device) => offloadEnvironment(device),
};
