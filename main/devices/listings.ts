import type { Device } from './types';

/** `nvidia-smi --query-gpu=NVIDIA_FIELDS --format=csv,noheader`. Old drivers lack the last field. */
export const NVIDIA_FIELDS = 'index,uuid,name,memory.total,driver_version';

/** `visible` is CUDA_VISIBLE_DEVICES, which nvidia-smi ignores and CUDA obeys. */
export function parseNvidiaSmi(text: string, visible?: string): Device[] {
  const rows = [...text.matchAll(/^(\d+), (GPU-\S+), (.+?), (?:(\d+) MiB|\[[^\]]*\]), ([\d.]+)(?:, (\d+)\.(\d+))?/gm)];
  const allowed =
    visible
      ?.split(',')
      .flatMap((name) =>
        rows.filter((row) => row[1] === name || (name.startsWith('GPU-') && row[2].startsWith(name))),
      ) ?? rows;
  return (visible?.startsWith('MIG-') ? rows.slice(0, 1) : allowed).map(
    ([, , uuid, name, memory, driver, major, minor], index) => ({
      id: `nvidia:${index}`,
      kind: 'gpu',
      vendor: 'nvidia',
      name,
      uuid,
      arch: major && `sm_${major}${minor}`,
      memoryMiB: memory ? Number(memory) : undefined,
      driver,
    }),
  );
}

/** A tool's JSON list, which some versions wrap in an object under `key`. Anything else is no list. */
function jsonList<T>(text: string, key: string): T[] {
  try {
    const value = JSON.parse(text);
    return [value, value[key]].find(Array.isArray) ?? [];
  } catch {
    return [];
  }
}

interface AmdSmiGpu {
  asic?: { market_name?: string; target_graphics_version?: string };
  vram?: { size?: { value?: number } };
  driver?: { version?: string };
}

/** `amd-smi static --json` */
export function parseAmdSmi(text: string): Device[] {
  return jsonList<AmdSmiGpu>(text, 'gpu_data').map(({ asic, vram, driver }, index) => ({
    id: `amd:${index}`,
    kind: 'gpu',
    vendor: 'amd',
    name: asic?.market_name ?? 'AMD GPU',
    arch: asic?.target_graphics_version?.match(/gfx\w+/)?.[0],
    memoryMiB: vram?.size?.value,
    driver: driver?.version,
  }));
}

/** `rocminfo`, which lists CPUs too. */
export function parseRocminfo(text: string): Device[] {
  return text
    .split(/^Agent \d+/m)
    .filter((agent) => /^[ \t]*Device Type:\s*GPU/m.test(agent))
    .map((agent, index) => {
      const arch = /^[ \t]*Name:\s*(gfx\w+)/m.exec(agent)?.[1];
      const name = /^[ \t]*Marketing Name:[ \t]*(\S.*)/m.exec(agent)?.[1].trim() ?? `AMD ${arch}`;
      return { id: `amd:${index}`, kind: 'gpu', vendor: 'amd', name, arch };
    });
}

/** `xpu-smi discovery -j` */
export function parseXpuSmi(text: string): Device[] {
  return jsonList<{ device_name?: string }>(text, 'device_list').map((gpu, index) => ({
    id: `intel:${index}`,
    kind: 'gpu',
    vendor: 'intel',
    name: gpu.device_name ?? 'Intel GPU',
  }));
}

/** /proc/cpuinfo. All sockets count as one device, as they do for a SYCL runtime. */
export function parseCpu(text: string): Device {
  const name = /^model name\s*:\s*(.+)$/m.exec(text)?.[1].trim() ?? 'CPU';
  return { id: 'cpu', kind: 'cpu', name, vendor: /intel/i.test(name) ? 'intel' : /amd/i.test(name) ? 'amd' : 'other' };
}
