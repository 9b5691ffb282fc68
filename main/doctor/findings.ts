import type { Device } from '../devices/types';
import { ask } from '../jobs/execute';
import type { Environment, Host } from '../jobs/host';
import { quote, shell } from '../jobs/shell-text';
import { acceptsCuda, findCudaTools, GET_CUDA_12 } from '../toolchains/cuda-tools';
import type { Toolchain } from '../toolchains/family';
import { entriesOf } from '../toolchains/search-paths';
import type { Finding } from './types';

/** Two runtimes on the library path, or one that is not that of the compiler on PATH. */
export async function mixedRuntimes(host: Host, env: Environment, where: string, fix: string): Promise<Finding[]> {
  const script = `compiler=$(command -v icpx) && set -- "$@" "\${compiler%/*}/../lib"
    for folder; do ls "$folder"/libsycl.so* >/dev/null 2>&1 && (cd "$folder" && pwd -P); done`;
  const { stdout } = await ask(host, { argv: shell(script, ...entriesOf(env.LD_LIBRARY_PATH)), env });
  const folders = [...new Set(stdout.toString().split('\n').filter(Boolean))];
  if (folders.length < 2) return [];
  const problem = `${where} mixes SYCL runtimes: ${folders.join(', ')}. A program that is built with one and loads another crashes.`;
  return [{ code: 'mixed-runtimes', problem, fix }];
}

/** Prints the device files that this user cannot open, and the makers of the GPUs on the bus. */
export const HARDWARE = `for file in /dev/dri/renderD* /dev/kfd /dev/nvidiactl /dev/nvidia[0-9]*; do
  [ ! -e "$file" ] || { [ -r "$file" ] && [ -w "$file" ]; } || echo "closed $file $(stat -c %G "$file")"
done
for slot in /sys/bus/pci/devices/*; do
  read -r class <"$slot/class" && case $class in 0x03* | 0x12*) echo "gpu $(cat "$slot/vendor")" ;; esac
done`;

const DRIVERS = {
  '0x10de': ['nvidia', 'NVIDIA', "Install NVIDIA's driver, and check that `nvidia-smi` lists the GPU."],
  '0x1002': ['amd', 'AMD', 'Install ROCm, and check that `rocminfo` lists the GPU.'],
  '0x8086': ['intel', 'Intel', 'Install the compute driver: `sudo apt-get install libze-intel-gpu1 intel-opencl-icd`.'],
};

export function hardwareFindings(text: string, devices: Device[]): Finding[] {
  const closed = [...text.matchAll(/^closed (\S+) (\S+)/gm)];
  if (closed.length > 0) {
    const groups = [...new Set(closed.map((match) => match[2]))].filter((group) => group !== 'root').join(',');
    const problem = `You have no permission to use the GPU: ${closed.map((match) => match[1]).join(', ')}.`;
    const fix = groups
      ? `Run \`sudo usermod -aG ${groups} $USER\`, then log out and in again.`
      : 'Ask an administrator to give those files to a group that you are in.';
    return [{ code: 'gpu-permission', problem, fix }];
  }
  return Object.entries(DRIVERS)
    .filter(
      ([id, [vendor]]) =>
        text.includes(`gpu ${id}`) && !devices.some((one) => one.kind === 'gpu' && one.vendor === vendor),
    )
    .map(([, [, name, fix]]) => ({
      code: 'gpu-driver',
      problem: `There is an ${name} GPU, but no compute driver lists it.`,
      fix,
    }));
}

const buildIntelLlvm = (
  option: string,
  needs: string,
): string => `Build Intel's open-source compiler with that back end. It needs ${needs}, Python, CMake and Ninja:
  git clone --depth 1 -b sycl https://github.com/intel/llvm ~/sycl_workspace/llvm
  python3 ~/sycl_workspace/llvm/buildbot/configure.py ${option}
  python3 ~/sycl_workspace/llvm/buildbot/compile.py
Portwright finds it there, as intel-llvm. AdaptiveCpp (acpp on PATH) is another compiler that has one.`;

const BACK_END_FIXES = {
  nvidia: buildIntelLlvm('--cuda', 'the CUDA 12 toolkit'),
  amd: buildIntelLlvm('--hip', 'ROCm'),
  intel: DRIVERS['0x8086'][2],
  other: "Install the maker's OpenCL driver.",
};

/** A device that no SYCL compiler here can run programs on. */
export function missingBackEnds(toolchains: Toolchain[], devices: Device[]): Finding[] {
  const sycl = toolchains.filter(({ family }) => family.models.includes('sycl'));
  const unreached = devices.filter(
    (device) => sycl.length > 0 && sycl.every((one) => one.family.deviceProblem(one, device, 'sycl')),
  );
  // A GPU that works makes a CPU runtime unnecessary.
  const needed = unreached.filter(({ kind }) => kind !== 'cpu' || unreached.length === devices.length);
  return [...new Map(needed.map((device) => [device.name, device])).values()].map(({ name, kind, vendor }) => ({
    code: 'no-back-end',
    problem: `SYCL programs cannot run on ${name}: ${sycl.map(({ id }) => id).join(' and ')} has no back end for it.`,
    fix: kind === 'cpu' ? 'Run `portwright setup sycl`, which brings a CPU runtime.' : BACK_END_FIXES[vendor],
  }));
}

export async function rejectedCuda(toolchain: Toolchain): Promise<Finding[]> {
  if (!['icpx', 'intel-llvm'].includes(toolchain.family.id)) return [];
  const found = await findCudaTools(toolchain);
  if (found.length === 0 || found.some((tools) => acceptsCuda(toolchain, tools))) return [];
  const problem = `${toolchain.id} ${toolchain.version} rejects CUDA ${found[0].version} (${found[0].prefix}), so it cannot build for NVIDIA GPUs.`;
  return [{ code: 'cuda-version', problem, fix: GET_CUDA_12 }];
}

/** `mounts` is /proc/mounts; WSL 1 mounts Windows drives as drvfs, and WSL 2 through 9p. */
export function windowsDrive(folder: string, mounts: string): Finding[] {
  const drives = [...mounts.matchAll(/^\S+ (\S+) (?:drvfs |(?:9p|virtiofs) .*drvfs)/gm)].map((match) => match[1]);
  if (!drives.some((drive) => `${folder}/`.startsWith(`${drive}/`))) return [];
  const problem = `${folder} is on a Windows drive. Under WSL, builds there are slow, file modes are lost and changes go unnoticed.`;
  return [{ code: 'windows-drive', problem, fix: `Work in the Linux file system: \`cp -r ${quote(folder)} ~/\`.` }];
}
