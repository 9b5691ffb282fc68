import type { Family, Toolchain } from '../family';
import { offloadEnvironment, offloadRecipe, suiteOf, supportObject } from '../offload';

/** Older releases lack parts of OpenMP 5 that ports use. */
const OLDEST = 18;
const FLAGS = ['-fopenmp', '-fopenmp-version=52'];
/** Errors in Clang, of which GCC 12 and NVIDIA's compilers only warn. */
const OLD_HABITS = [
  'implicit-function-declaration',
  'implicit-int',
  'int-conversion',
  'incompatible-pointer-types',
  'register',
  'c++11-narrowing',
];

const FEATURES = `has() { [ -e "$("$1" -print-file-name="$2")" ]; }
resources=$("$1" -print-resource-dir)
has "$1" libomptarget.so && echo cpu "$("$1" -dumpmachine)"
ls "$resources"/../../nvptx64*/libomptarget-nvptx.bc "$resources"/../../libomptarget-nvptx*.bc 2>/dev/null | sed 's/.*/nvidia/'
ls "$resources"/../../amdgcn*/libomptarget-amdgpu.bc "$resources"/../../libomptarget-amdgpu*.bc 2>/dev/null | sed 's/.*/amd/'
ls "$resources"/lib/*/libflang_rt.runtime.a`;

/** The CPU as a device with memory of its own. Its code is a library apart, so what it calls is linked into it. */
async function forCpu(toolchain: Toolchain, cCompiler: string): Promise<string[]> {
  const { features } = toolchain;
  const fortranRuntime = features.find((one) => one.endsWith('.a'));
  const forFortran = fortranRuntime
    ? [await supportObject(toolchain, cCompiler, 'flang-cpu-device'), fortranRuntime]
    : [];
  return [
    `-fopenmp-targets=${features[features.indexOf('cpu') + 1]}`,
    '-Qunused-arguments',
    ...[...forFortran, '-lm', '-lstdc++', '-latomic'].flatMap((library) => ['-Xoffload-linker', library]),
    '-latomic',
  ];
}

export const clang: Family = {
  id: 'clang',
  models: ['openmp'],
  compilers: ['clang++', 'clang++-[0-9]*', 'amdclang++'],
  places: { prefixes: ['"${ROCM_PATH:-/opt/rocm}"'] },
  version(text) {
    const version = /intel\/llvm|DPC\+\+/.test(text) ? undefined : /clang version (\d[\d.]*)/.exec(text)?.[1];
    return parseInt(version ?? '') >= OLDEST ? version : undefined;
  },
  features: FEATURES,
  whenMissing: 'Run `portwright setup openmp` to install Clang and Flang.',
  deviceProblem({ id, features }, { kind, vendor, name }) {
    if (features.includes(kind === 'cpu' ? kind : vendor)) return null;
    return kind === 'cpu'
      ? `${id} has no offload runtime. Run \`portwright setup openmp\`.`
      : `${id} has no OpenMP device library for ${name}. GCC's offload compilers are the usual way to it.`;
  },
  async recipe(toolchain, { arch }) {
    const compilers = suiteOf(toolchain, 'clang++', 'clang', 'flang');
    const targetFlags = arch ? [`--offload-arch=${arch}`] : await forCpu(toolchain, compilers.C);
    // Flang shares the flags, and refuses these.
    const lenient = `# ${OLD_HABITS.map((name) => `+-Wno-error=${name}`).join(' ')}`;
    return { ...offloadRecipe(compilers, FLAGS, targetFlags), env: { CCC_OVERRIDE_OPTIONS: lenient } };
  },
  runEnvironment: (_, device) => offloadEnvironment(device),
};
