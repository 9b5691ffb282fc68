import type { Device } from '../devices/types';
import { UsageError, WorkError } from '../errors';
import { isUsable } from './discover';
import { FAMILIES } from './families';
import { FRAMEWORKS, narrowedTo } from './families/python';
import type { Goal, Toolchain } from './family';
import type { Machine } from './machine';
import type { Model } from './types';

const MODEL_NAMES: Record<Model, string> = {
  sycl: 'SYCL',
  cuda: 'CUDA',
  hip: 'HIP',
  openmp: 'OpenMP offload',
  openacc: 'OpenACC',
  plain: 'C, C++ or Fortran',
  xpu: 'Python',
  python: 'Python',
};

export interface Wishes {
  toolchain?: string;
  device?: string;
  arch?: string;
  /** The modules of the Python frameworks that the code imports. */
  frameworks?: string[];
}

export interface Choice extends Goal {
  toolchain: Toolchain;
  /** Why the result cannot run here. Then it can still be built. */
  cannotRun?: string;
  /** What was passed over, and why. */
  remarks: string[];
}

export function nameOf({ family, version }: Toolchain): string {
  return `${family.id} ${version}`;
}

async function candidates(machine: Machine, model: Model, id?: string): Promise<[Toolchain[], string[]]> {
  const where = machine.host.id === 'local' ? '' : ` on ${machine.host.id}`;
  if (id) {
    const found = await machine.toolchain(id);
    if (found && !isUsable(found)) throw new WorkError(found.problem);
    if (found && (found.family.models.includes(model) || model === 'plain')) return [[found], []];
    const advice = FAMILIES.find((family) => family.id === id)?.whenMissing;
    if (!found && advice) throw new WorkError(`${id} was not found${where}. ${advice}`);
    const others = (await machine.toolchains(model)).filter(isUsable).map((one) => one.id);
    const cause = found ? `${id} does not build ${MODEL_NAMES[model]}` : `There is no toolchain "${id}"${where}`;
    throw new UsageError(
      `${cause}. ${others.length > 0 ? `Use one of: ${others.join(', ')}.` : 'See `portwright doctor`.'}`,
    );
  }
  const all = await machine.toolchains(model);
  const usable = all.filter(isUsable);
  const problems = all.flatMap((found) => (isUsable(found) ? [] : found.problem));
  if (usable.length > 0) return [usable, problems];
  const advice = FAMILIES.find((family) => family.models.includes(model) && family.whenMissing)?.whenMissing;
  const next = advice ?? 'Install one, or add a toolchain profile for it.';
  const what = MODEL_NAMES[model] === 'Python' ? 'environment' : 'compiler';
  throw new WorkError([...problems, `No ${MODEL_NAMES[model]} ${what} was found${where}. ${next}`].join('\n'));
}

function havingFrameworks(toolchains: Toolchain[], frameworks: string[] = []): Toolchain[] {
  if (frameworks.length === 0) return toolchains;
  const fitting = toolchains.flatMap((toolchain) => narrowedTo(frameworks, toolchain) ?? []);
  if (fitting.length > 0) return fitting;
  const [names, ids] = [frameworks.map((module) => FRAMEWORKS[module]), toolchains.map(({ id }) => id)];
  throw new WorkError(
    `The code imports ${names.join(' and ')}, which is not in ${ids.join(' or ')}. Activate an environment that has it, or run \`pip install ${frameworks[0]}\`.`,
  );
}

/** Every device that can run `model`, each with the first toolchain that reaches it; GPUs first. */
export async function choices(machine: Machine, asked: Model, wishes: Wishes): Promise<[Choice, ...Choice[]]> {
  const [found, remarks] = await candidates(machine, asked, wishes.toolchain);
  const toolchains = havingFrameworks(found, wishes.frameworks);
  const model = toolchains[0].family.models.includes(asked) ? asked : toolchains[0].family.models[0];
  const all = await machine.devices(toolchains);
  const named = all.filter(({ id, kind }) => !wishes.device || id === wishes.device || kind === wishes.device);
  if (named.length === 0) {
    throw new UsageError(`There is no device "${wishes.device}". Use one of: ${all.map(({ id }) => id).join(', ')}.`);
  }
  const isVendorArch = /^(sm_|gfx)/.test(wishes.arch ?? '');
  const problemOf = (toolchain: Toolchain, device: Device): string | null =>
    isVendorArch && device.arch !== wishes.arch
      ? `It is built for ${wishes.arch}, and no device here has that architecture.`
      : toolchain.family.deviceProblem(toolchain, device, model);

  const working: Choice[] = [];
  for (const device of named) {
    const toolchain = toolchains.find((one) => !problemOf(one, device));
    if (toolchain) working.push({ toolchain, model, device, arch: wishes.arch ?? device.arch, remarks: [...remarks] });
    else if (device.kind === 'gpu' && model !== 'plain') remarks.push(problemOf(toolchains[0], device)!);
  }
  if (working.length > 0) return working as [Choice];
  const arch = wishes.arch ?? (wishes.device ? named[0].arch : undefined);
  return [{ toolchain: toolchains[0], model, arch, cannotRun: problemOf(toolchains[0], named[0])!, remarks: [] }];
}
