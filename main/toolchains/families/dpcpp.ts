import path from 'node:path';
import { parseSyclLs } from '../../devices/sycl-ls';
import type { Device } from '../../devices/types';
import { UsageError, WorkError } from '../../errors';
import type { Environment } from '../../jobs/host';
import { ICPX_FLAGS, IMAGE_FOR_EACH_KERNEL } from '../../translate/build-files/sycl';
import { acceptsCuda, findCudaTools, GET_CUDA_12 } from '../cuda-tools';
import type { Family, Recipe, Toolchain } from '../family';
import { ahead, entriesOf } from '../search-paths';
import { withFlags } from '../wrappers';

// A bare -g would switch optimisation off, and group operations under a branch are wrong without it.
const SYMBOL_FLAGS = {
  profile: ['-Xarch_host', '-gline-tables-only', '-Xarch_host', '-gdwarf-4', '-fno-optimize-sibling-calls'],
  debug: ['-g', '-gdwarf-4', '-O0', '-Xarch_device', '-O2'],
};

/** These bring LLVM's code for NVIDIA GPUs close to nvcc's. docs/cuda-to-sycl.md gives the reason for each. */
const LLVM_FOR_NVIDIA = [
  '-unroll-threshold=1200',
  '-unroll-partial-threshold=400',
  '-instcombine-code-sinking=false',
  '-disable-machine-sink',
].flatMap((option) => ['-Xarch_device', `-mllvm=${option}`]);

/** An image for each kernel would only lengthen a build for these GPUs. */
const SHARED_IMAGES = '-fsycl-device-code-split=auto';

const ICPX_FOR_NVIDIA = [
  ...LLVM_FOR_NVIDIA,
  ...['-fno-sycl-decompose-functor', '-DPW_ARGUMENT_BYTES=3968'],
  // Without -Xclang, a later -ffast-math would undo them.
  ...['-Xclang=-foffload-fp32-prec-div', '-Xclang=-foffload-fp32-prec-sqrt'],
];

/** A SYCL runtime can use the devices that it lists, and no others. */
export function noBackEnd({ id, reached }: Toolchain, { id: device, kind, vendor, name }: Device): string | null {
  if (reached.some((one) => one.id === device)) return null;
  const needed = { nvidia: 'CUDA back end', amd: 'HIP back end', intel: 'Level Zero driver', other: 'back end' };
  return `${id} has no ${kind === 'cpu' ? 'CPU runtime' : needed[vendor]} for ${name}; \`portwright doctor\` has the fix.`;
}

async function forArchitecture(
  toolchain: Toolchain,
  nvidiaFlags: string[],
  arch?: string,
): Promise<{ flags: string[]; env?: Recipe['env'] }> {
  if (!arch) return { flags: [] };
  if (/^gfx\w+$/.test(arch)) return { flags: [`-fsycl-targets=amd_gpu_${arch}`, SHARED_IMAGES] };
  if (!/^sm_\w+$/.test(arch)) {
    if (/^(spir64|intel_gpu_|nvidia_gpu_|amd_gpu_)[\w,]*$/.test(arch)) return { flags: [`-fsycl-targets=${arch}`] };
    throw new UsageError(`${arch} is no architecture that ${toolchain.id} knows. Try sm_90, gfx90a or intel_gpu_pvc.`);
  }
  const found = await findCudaTools(toolchain);
  const tools = found.find((one) => acceptsCuda(toolchain, one));
  if (!tools) {
    const cause = found[0]
      ? `rejects the tools of CUDA ${found[0].version} in ${found[0].prefix}`
      : 'needs the CUDA tools, and none were found';
    throw new WorkError(`For ${arch}, ${toolchain.id} ${toolchain.version} ${cause}. ${GET_CUDA_12}`);
  }
  // The compiler takes the toolkit whose ptxas is first on PATH.
  const flags = [
    `-fsycl-targets=nvidia_gpu_${arch}`,
    ...nvidiaFlags,
    SHARED_IMAGES,
    ...(tools.targetFolder ? [`--cuda-path=${tools.targetFolder}`] : []),
  ];
  return { flags, env: ahead(toolchain.env, 'PATH', `${tools.prefix}/bin`) };
}

/** A compiler that was only put on PATH has not put its runtime on the library path. */
function withOwnRuntime(compiler: string, env: Environment): Environment {
  const folder = path.posix.resolve(compiler, '../../lib');
  const entries = entriesOf(env.LD_LIBRARY_PATH);
  return /^(\/usr)?\/lib$/.test(folder) ? {} : { LD_LIBRARY_PATH: [...new Set([...entries, folder])].join(':') };
}

/** What Intel's compiler and its open-source base share. `flags` replaces a port's defaults, which suit icpx. */
function dpcpp(cCompiler: string, flags: string[], isDefault: boolean): Omit<Family, 'id' | 'compilers' | 'version'> {
  return {
    models: ['sycl'],
    reach: async (run) => parseSyclLs(await run(['sycl-ls'])),
    deviceProblem: noBackEnd,
    environment: (compiler, _, env) => withOwnRuntime(compiler, env),
    async recipe(toolchain, { arch }) {
      const target = await forArchitecture(toolchain, isDefault ? ICPX_FOR_NVIDIA : LLVM_FOR_NVIDIA, arch);
      return {
        compilers: { CXX: toolchain.compiler, C: path.posix.join(toolchain.compiler, '..', cCompiler) },
        flags: [...flags, ...target.flags],
        variables: {
          SYCL_CXX: toolchain.compiler,
          ...(isDefault ? {} : { SYCL_FLAGS: flags.join(' ') }),
          SYCL_TARGET_FLAGS: target.flags.join(' '),
        },
        env: target.env,
      };
    },
    withSymbols: (toolchain, recipe, purpose) =>
      withFlags(toolchain, recipe, [...SYMBOL_FLAGS[purpose], '-Qunused-arguments']),
    runEnvironment: ({ reached }, device) => ({
      CUDA_DEVICE_ORDER: 'PCI_BUS_ID',
      ONEAPI_DEVICE_SELECTOR: reached.find(({ id }) => id === device.id)!.selector,
    }),
  };
}

export const ONEAPI_ROOTS = ['"${ONEAPI_ROOT:-/opt/intel/oneapi}"', '/opt/intel/oneapi', '~/intel/oneapi'];

const ONEAPI_SCRIPTS = ['setvars.sh', '*/oneapi-vars.sh'].flatMap((script) =>
  ONEAPI_ROOTS.map((root) => `${root}/${script}`),
);

/**
 * Conda's icpx sees only its own copy of the system. The libraries that the original was built with go behind that
 * copy, and what they need in turn is left to the loader.
 */
function withSystemLibraries(env: Environment): Environment {
  const headers = ['/usr/local/include', '/usr/include/x86_64-linux-gnu', '/usr/include'];
  const libraries = ['/usr/local/lib', '/usr/lib/x86_64-linux-gnu', '/usr/lib64', '/usr/lib'];
  const flags = [...headers.map((folder) => `-idirafter${folder}`), '-Wl,--allow-shlib-undefined'];
  const quietly = ['--start-no-unused-arguments', ...flags, '--end-no-unused-arguments'];
  return {
    CCC_OVERRIDE_OPTIONS: `# +${quietly.join(' +')}`,
    LIBRARY_PATH: [...entriesOf(env.LIBRARY_PATH), ...libraries].join(':'),
  };
}

export const icpx: Family = {
  ...dpcpp('icx', ICPX_FLAGS, true),
  id: 'icpx',
  compilers: ['icpx'],
  places: { scripts: ONEAPI_SCRIPTS },
  environment: (compiler, { conda }, env) => (conda ? withSystemLibraries(env) : withOwnRuntime(compiler, env)),
  version: (text) => /oneAPI DPC\+\+\/C\+\+ Compiler (\d[\d.]*)/.exec(text)?.[1],
  whenMissing: 'Run `portwright setup sycl` to install it, or set ONEAPI_ROOT to a oneAPI installation.',
};

export const intelLlvm: Family = {
  ...dpcpp('clang', ['-fsycl', IMAGE_FOR_EACH_KERNEL], false),
  id: 'intel-llvm',
  compilers: ['clang++'],
  places: { prefixes: ['"${DPCPP_HOME:-$HOME/sycl_workspace}"/llvm/build', '/opt/sycl'] },
  version: (text) =>
    /intel\/llvm|Intel SYCL compiler|DPC\+\+ compiler/.test(text)
      ? /clang version (\d[\d.]*)/.exec(text)?.[1]
      : undefined,
};
