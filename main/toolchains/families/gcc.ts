import { WorkError } from '../../errors';
import type { Family, Recipe, Toolchain } from '../family';
import { type Compilers, offloadEnvironment, offloadRecipe, suiteOf, supportObject } from '../offload';

const TARGETS = { nvidia: 'nvptx-none', amd: 'amdgcn-amdhsa' };
const FEATURES = `for target in ${Object.values(TARGETS).join(' ')}; do
  [ -x "$("$1" -print-prog-name=accel/$target/mkoffload)" ] && echo $target
done`;
/** The newest PTX that GCC 12 writes. The driver compiles it for any later GPU. */
const NEWEST_PTX = 80;

function missingCompiler({ id, features }: Toolchain, vendor: keyof typeof TARGETS): string | null {
  const name = TARGETS[vendor].split('-')[0];
  return features.includes(TARGETS[vendor])
    ? null
    : `${id} has no ${name} offload compiler. Install it (\`sudo apt-get install gcc-offload-${name}\`).`;
}

async function forGpu(toolchain: Toolchain, compilers: Compilers, arch: string): Promise<Recipe> {
  const vendor = arch.startsWith('gfx') ? 'amd' : 'nvidia';
  const problem = missingCompiler(toolchain, vendor);
  if (problem) throw new WorkError(problem);
  const ptx = [NEWEST_PTX, 75, 70, 53].find((known) => known <= parseInt(arch.slice('sm_'.length))) ?? 35;
  const options = [
    vendor === 'amd' ? `-march=${arch}` : `-misa=sm_${ptx}`,
    '-lm',
    ...(vendor === 'amd' ? [] : ['-latomic']),
  ];
  const targetFlags = [
    `-foffload=${TARGETS[vendor]}`,
    ...options.map((option) => `-foffload-options=${TARGETS[vendor]}=${option}`),
    // The device compiler refuses the hardening that distributions switch on.
    '-fcf-protection=none',
    '-fno-stack-protector',
    '-no-pie',
    `-Wl,${await supportObject(toolchain, compilers.C, 'require-device')}`,
  ];
  return offloadRecipe(compilers, ['-fopenmp'], targetFlags);
}

export const gcc: Family = {
  id: 'gcc',
  models: ['plain', 'openacc', 'openmp'],
  compilers: ['g++'],
  version: (text) => (/Free Software Foundation/.test(text) ? /\) (\d[\d.]*)/.exec(text)?.[1] : undefined),
  features: FEATURES,
  deviceProblem(toolchain, { kind, vendor }, model) {
    if (model !== 'openmp') return kind === 'cpu' ? null : 'GCC runs this code on the CPU.';
    if (kind === 'gpu' && (vendor === 'nvidia' || vendor === 'amd')) return missingCompiler(toolchain, vendor);
    return 'GCC offloads only to NVIDIA and AMD GPUs; elsewhere it would fall back to the host. `portwright setup openmp` gives a CPU device.';
  },
  recipe(toolchain, { model, arch }) {
    const compilers = suiteOf(toolchain, 'g++', 'gcc', 'gfortran');
    if (model === 'openmp' && arch) return forGpu(toolchain, compilers, arch);
    return offloadRecipe(compilers, [model === 'openacc' ? '-fopenacc' : '-fopenmp'], ['-foffload=disable']);
  },
  runEnvironment: (_, device, model) => (model === 'openmp' ? offloadEnvironment(device) : {}),
};
