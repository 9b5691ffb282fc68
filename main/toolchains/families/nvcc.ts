import { putFirst } from '../../devices/select';
import type { Family, Recipe } from '../family';

/** The oldest architecture that each major version of CUDA builds for. */
const OLDEST: Record<number, number> = { 12: 50, 13: 75 };

export const nvcc: Family = {
  id: 'nvcc',
  models: ['cuda'],
  compilers: ['nvcc'],
  places: { prefixes: ['"${CUDA_PATH:-${CUDA_HOME:-/usr/local/cuda}}"', '/usr/local/cuda*', '/opt/cuda*'] },
  version: (text) => /Cuda compilation tools, release (\d[\d.]*)/.exec(text)?.[1],
  home: `readlink -f "$("$1" --dryrun -E -x cu /dev/null 2>&1 | sed -n 's/^#. _HERE_=//p')"`,
  deviceProblem({ version }, { vendor, kind, arch, name }) {
    if (vendor !== 'nvidia' || kind !== 'gpu') return 'CUDA programs run only on NVIDIA GPUs.';
    const tooOld = arch && parseInt(arch.slice(3)) < OLDEST[parseInt(version)];
    return tooOld ? `CUDA ${version} no longer builds for ${name} (${arch}). Use an older CUDA.` : null;
  },
  recipe: ({ compiler }, { arch }): Recipe => ({
    compilers: { CUDA: compiler },
    flags: arch ? [`-arch=${arch}`] : [],
    variables: {},
    // Makefiles name the architecture in every way there is; the last -arch wins over them all.
    env: arch ? { NVCC_APPEND_FLAGS: `-arch=${arch}` } : {},
  }),
  withSymbols(_, recipe, purpose) {
    // The profiler stands between a program and the runtime, which must be a shared library for that.
    const flags = purpose === 'profile' ? '-g -cudart shared' : '-g -G';
    return {
      ...recipe,
      cmake: purpose === 'profile' ? { CMAKE_CUDA_RUNTIME_LIBRARY: 'Shared' } : undefined,
      env: { NVCC_APPEND_FLAGS: `${recipe.env?.NVCC_APPEND_FLAGS ?? ''} ${flags}`, CFLAGS: '-g', CXXFLAGS: '-g' },
    };
  },
  runEnvironment: (_, device) => putFirst(device),
};
