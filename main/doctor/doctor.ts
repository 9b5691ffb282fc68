import path from 'node:path';
import { askDevices } from '../devices/detect';
import type { JobContext } from '../jobs/context';
import { readHostFile } from '../jobs/files';
import { localHost } from '../jobs/local';
import { shell } from '../jobs/shell-text';
import { isUsable } from '../toolchains/discover';
import { Machine } from '../toolchains/machine';
import { HARDWARE, hardwareFindings, missingBackEnds, mixedRuntimes, rejectedCuda, windowsDrive } from './findings';
import { probe } from './probe';
import { surveyMachine } from './survey';
import type { DoctorReport } from './types';

const ONE_RUNTIME =
  'Portwright keeps them apart in its own builds, runs and terminal. For your shell, load one toolchain at a time: ' +
  'take `source setvars.sh` or `conda activate` out of your rc files, and open a new terminal.';

/** Like `survey`, but a toolchain is ready only once it has built a tiny program that then ran. */
export async function doctor(
  { host, folder = '.' }: { host?: string; folder?: string },
  context: JobContext,
): Promise<DoctorReport> {
  const inquiry = { ...context, refresh: true };
  const machine = await Machine.open(host, inquiry);
  const report = await surveyMachine(machine);
  const toolchains = (await machine.toolchains()).filter(isUsable);
  context.output({
    kind: 'step',
    text: `Building and running a tiny program with ${toolchains.map(({ id }) => id).join(', ') || 'no toolchain'}`,
  });
  await Promise.all(
    toolchains.map(async (toolchain) => {
      const problem = await probe(machine.host, toolchain, report.devices, context.signal);
      Object.assign(
        report.toolchains.find(({ id }) => id === toolchain.id)!,
        { ready: !problem, problem },
      );
    }),
  );

  const sycl = toolchains.filter(({ family }) => family.models.includes('sycl'));
  const findings = await Promise.all([
    mixedRuntimes(machine.host, await machine.host.environment(), 'Your shell', ONE_RUNTIME),
    ...sycl.map((one) =>
      mixedRuntimes(one.host, one.env, `The toolchain ${one.id}`, 'Change its profile or its script to load only one.'),
    ),
    hardwareFindings(await askDevices(machine.host, shell(HARDWARE), machine.bareEnvironment, inquiry), report.devices),
    missingBackEnds(toolchains, report.devices),
    ...sycl.map(rejectedCuda),
    windowsDrive(path.resolve(folder), (await readHostFile(localHost, '/proc/mounts'))?.toString() ?? ''),
  ]);
  return { ...report, findings: findings.flat() };
}
