import type { JobContext } from '../jobs/context';
import { ask, runJob } from '../jobs/execute';
import { digest, readRecord, writeHostFile } from '../jobs/files';
import { cachePath } from '../jobs/folders';
import type { Environment, Host } from '../jobs/host';
import { localHost } from '../jobs/local';
import { shell } from '../jobs/shell-text';
import { NVIDIA_FIELDS, parseAmdSmi, parseCpu, parseNvidiaSmi, parseRocminfo, parseXpuSmi } from './listings';
import type { Device } from './types';

export interface Inquiry extends JobContext {
  /** Ask clusters and Python frameworks again, rather than use what they said last time. */
  refresh?: boolean;
}

/**
 * A command's output on the machine with the devices. A cluster's answer is kept, since asking means queueing. So is
 * that of any other slow command, for as long as `keptWhile` stays the same.
 */
export async function askDevices(
  host: Host,
  argv: string[],
  env: Environment,
  inquiry: Inquiry,
  keptWhile?: string[],
): Promise<string> {
  const command = { argv, env, onDevices: true, timeLimit: 60 };
  if (!host.queue && !keptWhile) return (await ask(host, command, inquiry)).stdout.toString();
  const masks = Object.entries(env).filter(([name]) => /_VISIBLE_DEVICES$|^ZE_/.test(name));
  const file = cachePath('devices', digest([host.id, host.queue?.resources, argv, env.PATH, masks, keptWhile]));
  const kept = inquiry.refresh ? undefined : await readRecord<string>(localHost, file);
  if (kept) return kept;
  if (host.queue) inquiry.output({ kind: 'step', text: `Looking for devices on a compute node of ${host.id}` });
  const stepsOnly: JobContext = { ...inquiry, output: (event) => event.kind === 'step' && inquiry.output(event) };
  const text = (await runJob(host, command, stepsOnly)).stdout.toString();
  await writeHostFile(localHost, file, JSON.stringify(text));
  return text;
}

const LISTINGS = [
  'grep -m 1 "model name" /proc/cpuinfo',
  'printf %s "${CUDA_VISIBLE_DEVICES-all}"',
  `nvidia-smi --format=csv,noheader --query-gpu=${NVIDIA_FIELDS},compute_cap || nvidia-smi --format=csv,noheader --query-gpu=${NVIDIA_FIELDS}`,
  'rocminfo',
  'amd-smi static --json',
  'xpu-smi discovery -j',
];

/** The devices that the vendors' own tools list, the CPU last. */
export async function detectDevices(host: Host, env: Environment, inquiry: Inquiry): Promise<Device[]> {
  const script = `PATH=$PATH:/opt/rocm/bin:/usr/lib/wsl/lib\n${LISTINGS.join("\nprintf '\\0'\n")}\n`;
  const sections = (await askDevices(host, shell(script), env, inquiry)).split('\0');
  const [cpu, visible, nvidia = '', rocminfo = '', amdSmi = '', xpuSmi = ''] = sections;
  // rocminfo counts devices as the runtime does; amd-smi also sees those that this user may not open.
  const amd = parseRocminfo(rocminfo);
  return [
    ...parseNvidiaSmi(nvidia, visible === 'all' ? undefined : visible),
    ...(amd.length > 0 ? amd : parseAmdSmi(amdSmi)),
    ...parseXpuSmi(xpuSmi),
    parseCpu(cpu),
  ];
}
