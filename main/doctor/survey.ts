import type { Device } from '../devices/types';
import type { JobContext } from '../jobs/context';
import { nameOf } from '../toolchains/choose';
import { type Found, isUsable } from '../toolchains/discover';
import { describeSource } from '../toolchains/environment';
import { FAMILIES } from '../toolchains/families';
import { Machine } from '../toolchains/machine';
import type { ToolchainInfo } from '../toolchains/types';
import type { Survey } from './types';

function describe(found: Found, devices: Device[], host: string): ToolchainInfo {
  const { id, family, source } = found;
  const usable = isUsable(found);
  const problemOn = (device: Device): string | null =>
    usable ? found.family.deviceProblem(found, device, found.family.models[0]) : found.problem;
  return {
    id,
    name: usable ? nameOf(found) : (family?.id ?? id),
    origin: usable || Object.keys(source).length > 0 ? describeSource(source) : '',
    models: family?.models ?? [],
    details: (usable && found.family.details?.(found)) || [],
    profile: {
      compiler: usable ? found.compiler : (family?.compilers[0] ?? ''),
      ...source,
      id,
      ...(host === 'local' ? {} : { host }),
    },
    ready: usable,
    problem: usable ? null : found.problem,
    deviceProblems: Object.fromEntries(devices.map((device) => [device.id, problemOn(device)])),
  };
}

export async function surveyMachine(machine: Machine): Promise<Survey> {
  const found = await machine.toolchains();
  const devices = await machine.devices(found.filter(isUsable));
  const absent = FAMILIES.filter(
    (family) => family.whenMissing && !found.some((one) => one.family === family || one.id === family.id),
  );
  const missing = absent.map((family) => ({
    id: family.id,
    family,
    source: {},
    problem: `${family.isInterpreter ? 'No environment was' : `${family.compilers[0]} was not`} found. ${family.whenMissing}`,
  }));
  const host = machine.host.id;
  return { host, devices, toolchains: [...found, ...missing].map((one) => describe(one, devices, host)) };
}

/** What a host has, without building anything. `refresh` asks a cluster's compute nodes again. */
export async function survey(
  { host, refresh }: { host?: string; refresh?: boolean },
  context: JobContext,
): Promise<Survey> {
  return surveyMachine(await Machine.open(host, { ...context, refresh }));
}
