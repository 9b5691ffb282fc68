import { posix } from 'node:path';
import { putFirst } from '../../devices/select';
import { WorkError } from '../../errors';
import { findCudaTools, GET_CUDA_12 } from '../cuda-tools';
import type { Family, Recipe, Toolchain } from '../family';

/** What is built for when no AMD GPU is at hand: the MI200 series. */
const DEFAULT_ARCH = 'gfx90a';

function recipeFor({ compiler, env }: Toolchain, flags: string[], platform: Record<string, string>): Recipe {
  const prefix = posix.dirname(posix.dirname(compiler));
  // C files include HIP's headers too, and go to the plain C compiler.
  const includePath = [env.C_INCLUDE_PATH, prefix !== '/usr' && `${prefix}/include`].filter(Boolean).join(':');
  return {
    compilers: { CXX: compiler },
    flags,
    variables: { HIP_CXX: compiler, HIP_TARGET_FLAGS: flags.join(' ') },
    env: { ...platform, ...(includePath ? { C_INCLUDE_PATH: includePath } : {}) },
  };
}

/** hipcc then calls nvcc. Its headers for that use names which CUDA 13 dropped, until HIP 7. */
async function forNvidia(toolchain: Toolchain, arch: string | undefined): Promise<Recipe> {
  const fits = ({ version }: { version: string }): boolean =>
    parseInt(version) < 13 || parseInt(toolchain.version) >= 7;
  const tools = (await findCudaTools(toolchain)).find(fits);
  if (!tools) throw new WorkError(`hipcc ${toolchain.version} needs CUDA 12 for NVIDIA GPUs. ${GET_CUDA_12}`);
  const flags = arch ? [`-arch=${arch}`] : [];
  // hipcc links the shared CUDA runtime, which a toolkit that is not the system's has on no library path.
  const runPath = `${tools.prefix}/lib64:${tools.prefix}/lib`;
  const recipe = recipeFor(toolchain, flags, { HIP_PLATFORM: 'nvidia', CUDA_PATH: tools.prefix, LD_RUN_PATH: runPath });
  // A port's flags are Clang's, so nvcc gets its own and hands those of the project to the host compiler.
  recipe.variables.HIP_FLAGS =
    '--forward-unknown-to-host-compiler --extended-lambda --expt-relaxed-constexpr -rdc=true -Wno-unused-result' +
    // HIP's atomicMin and atomicMax of floats would clash with a project's own. CUDA has none, so no port needs them.
    ' -DHIP_INCLUDE_HIP_NVIDIA_DETAIL_HIP_ATOMICS_H -DHIP_INCLUDE_HIP_NVIDIA_DETAIL_HIP_UNSAFE_ATOMICS_H';
  // CMake takes hipcc for GCC, and nvcc knows no -std=gnu++17.
  recipe.variables.CMAKE_CXX_EXTENSIONS = 'OFF';
  return recipe;
}

export const hipcc: Family = {
  id: 'hipcc',
  models: ['hip'],
  compilers: ['hipcc'],
  places: { prefixes: ['"${ROCM_PATH:-/opt/rocm}"', '/opt/rocm-*'] },
  version: (text) => /HIP version: (\d+\.\d+)/.exec(text)?.[1],
  whenMissing: 'Run `portwright setup hip`, or install ROCm.',
  deviceProblem({ version }, { vendor, kind }) {
    if (kind !== 'gpu' || (vendor !== 'amd' && vendor !== 'nvidia'))
      return 'HIP programs run only on AMD and NVIDIA GPUs.';
    return vendor === 'nvidia' && parseInt(version) < 6 ? `NVIDIA GPUs need HIP 6 or later, not ${version}.` : null;
  },
  recipe(toolchain, { device, arch }) {
    if (arch ? arch.startsWith('sm_') : device?.vendor === 'nvidia') return forNvidia(toolchain, arch);
    return recipeFor(toolchain, [`--offload-arch=${arch ?? DEFAULT_ARCH}`], { HIP_PLATFORM: 'amd' });
  },
  runEnvironment: (_, device) => putFirst(device),
};
