import fs from 'node:fs';
import path from 'node:path';
import type { Input } from '../../../preload/channels';
import type { ProjectInfo } from '../../../preload/types';
import { openProject } from '../../build/project';
import { frameworksIn } from '../../build/python';
import { shellLaunch, type ShellRequest } from '../../doctor/shell';
import { UsageError, WorkError } from '../../errors';
import { readConfig } from '../../jobs/config';
import type { Launch } from '../../jobs/host';
import { hostSettings } from '../../jobs/hosts';
import { disconnectAll, signIn } from '../../jobs/ssh';
import { type Conflict, isPort, openPort, portProject, type PortRequest } from '../../port';
import { isInside, writeAtomically } from '../../port/files';
import { debugLaunch } from '../../profile/debug';
import { lastProfile } from '../../profile/saved';
import { report } from '../../report';
import {
  cloneSamples,
  createFromSample,
  filterSamples,
  findSample,
  listSamples,
  newSyclProject,
  type Sample,
  type SampleFilter,
  sampleReadme,
} from '../../samples';
import type { Model } from '../../toolchains/types';
import type { Target } from '../../translate/types';
import { explicit, portOf } from './open-port';
import type { TaskContext } from './protocol';
import { watchProject } from './watch';

type Checkout = { checkout?: string };
type Export = { format: Input<'port:export'>; file: string };

const USUAL_TARGET: Partial<Record<Model, Target>> = { cuda: 'sycl', openacc: 'openmp' };

async function describe(chosen: string, { emit }: TaskContext): Promise<ProjectInfo> {
  if (!fs.existsSync(chosen)) {
    throw new UsageError(`${chosen} does not exist. If it was moved, open it from its new place.`);
  }
  const real = fs.realpathSync(chosen);
  const folder = fs.statSync(real).isDirectory() ? real : path.dirname(real);
  if (isPort(folder)) {
    const { source, target, options, folder: chosenFolder } = openPort(folder).manifest;
    return { name: path.basename(source), source, port: folder, folder: chosenFolder, model: target, target, options };
  }
  emit('project:reading', path.basename(folder));
  const { model, code } = await openProject(folder);
  // TensorFlow scripts run as they are.
  const target = model === 'python' && frameworksIn(code).includes('torch') ? 'xpu' : USUAL_TARGET[model];
  return { name: path.basename(folder), source: folder, folder: '', model, target, options: {} };
}

let listed: (Checkout & { samples: Sample[] }) | undefined;

/** A checkout is walked when the browser opens, and not again for each letter that is typed. */
function samples({ checkout, ...filter }: SampleFilter & Checkout): Sample[] {
  if (!listed || listed.checkout !== checkout || !Object.values(filter).some(Boolean)) {
    listed = { checkout, samples: listSamples(checkout) };
  }
  return filterSamples(listed.samples, filter);
}

/** The saved profile may have come with the project, so it is not believed about files elsewhere. */
async function profileReport(_: undefined, { folder }: TaskContext): Promise<string> {
  const report = (await lastProfile(folder))?.report ?? '';
  const real = fs.existsSync(report) ? fs.realpathSync(report) : '';
  if (!real.endsWith('.html') || !isInside(folder, real)) throw new WorkError('The report is gone. Profile again.');
  return real;
}

export const tasks = {
  describe,
  watch: (_: undefined, context: TaskContext): Promise<void> =>
    watchProject(context.hasProject ? context.folders : undefined, context.emit),
  port: async (request: PortRequest, { emit, job }: TaskContext): Promise<Conflict[]> =>
    (await portProject({ ...request, onProgress: (step) => emit('job:step', step) }, job)).conflicts,
  export: async ({ format, file }: Export, { folders }: TaskContext): Promise<void> =>
    writeAtomically(file, (await report(portOf(folders), format)).toString('latin1'), 'latin1'),
  samples,
  readme: ({ id, checkout }: { id: string } & Checkout): string =>
    sampleReadme(listed?.samples.find((sample) => sample.id === id) ?? findSample(id, checkout)),
  'create-sample': ({ id, folder, checkout }: { id: string; folder: string } & Checkout): string =>
    createFromSample(id, folder, checkout),
  'create-project': newSyclProject,
  'clone-samples': (_: undefined, { job }: TaskContext): Promise<string> => cloneSamples(job),
  'debug-launch': ({ breakpoints, ...choices }: Input<'job:debug'>, { folder, job }: TaskContext): Promise<Launch> =>
    debugLaunch({ ...choices, folder, breakpoints: breakpoints.map(({ path, line }) => `${path}:${line}`) }, job),
  'sign-in-launch': async (host: string): Promise<Launch> => signIn(hostSettings(host, await readConfig())),
  disconnect: disconnectAll,
  'profile-report': profileReport,
  'shell-launch': (choices: Omit<ShellRequest, 'folder'>, { folder, quiet }: TaskContext): Promise<Launch> =>
    shellLaunch({ ...explicit(choices), folder }, quiet),
};
