import fs from 'node:fs';
import type { Input } from '../../../preload/channels';
import { shellLaunch, type ShellRequest } from '../../doctor/shell';
import { WorkError } from '../../errors';
import { readConfig } from '../../jobs/config';
import type { Launch } from '../../jobs/host';
import { hostSettings } from '../../jobs/hosts';
import { disconnectAll, signIn } from '../../jobs/ssh';
import { type Conflict, portProject, type PortRequest, readProjectRules } from '../../port';
import { isInside, writeAtomically } from '../../port/files';
import { debugLaunch } from '../../profile/debug';
import { lastProfile } from '../../profile/saved';
import { report } from '../../report';
import { cloneSamples, createFromSample, newSyclProject } from '../../samples';
import { type Outlook, outlook } from '../../scan';
import { explicit } from './confinement';
import { describe } from './describe';
import { portOf } from './open-port';
import type { TaskContext } from './protocol';
import { type Checkout, readme, samples } from './samples';
import { watchProject } from './watch';

type Export = { format: Input<'port:export'>; file: string };

/** The saved profile may have come with the project, so it is not believed about files elsewhere. */
async function profileReport(_: undefined, { folder }: TaskContext): Promise<string> {
  const report = (await lastProfile(folder))?.report ?? '';
  const real = fs.existsSync(report) ? fs.realpathSync(report) : '';
  if (!real.endsWith('.html') || !isInside(folder, real)) throw new WorkError('The report is gone. Profile again.');
  return real;
}

function outlookFor({ target, options }: Input<'scan:outlook'>, { folders }: TaskContext): Promise<Outlook> {
  const rules = folders.port ? readProjectRules(portOf(folders)) : {};
  return outlook({ ...options, rules, folder: folders.source }, target);
}

export const tasks = {
  describe,
  'scan:outlook': outlookFor,
  watch: (_: undefined, context: TaskContext): Promise<void> =>
    watchProject(context.hasProject ? context.folders : undefined, context.emit),
  port: async (request: PortRequest, { emit, job }: TaskContext): Promise<Conflict[]> =>
    (await portProject({ ...request, onProgress: (step) => emit('job:step', step) }, job)).conflicts,
  export: async ({ format, file }: Export, { folders }: TaskContext): Promise<void> =>
    writeAtomically(file, (await report(portOf(folders), format)).toString('latin1'), 'latin1'),
  samples,
  readme,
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
