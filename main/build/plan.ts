import path from 'node:path';
import { UsageError } from '../errors';
import type { JobContext } from '../jobs/context';
import { readRecord } from '../jobs/files';
import type { Host } from '../jobs/host';
import { type Choice, choices } from '../toolchains/choose';
import type { Purpose } from '../toolchains/family';
import { Machine } from '../toolchains/machine';
import type { Project } from './project';
import { frameworksIn, preferOwnEnvironment } from './python';
import type { BuildSettings } from './settings-schema';
import type { BuildRequest } from './types';
import { type BuildRecord, type Copy, recordPath, workspaceRoot } from './workspace';

/** What is built where, with what, and for which device. */
export interface Plan {
  project: Project;
  /** The project, as messages name it. */
  title: string;
  host: Host;
  /** The workspace, on that host. */
  root: string;
  choice: Choice;
  /** Every device that would do. */
  choices: Choice[];
  /** The project's settings, with the request laid over them. */
  settings: BuildSettings;
  record: BuildRecord;
  /** Present for a build with symbols. */
  purpose?: Purpose;
}

/** What one call of a use case shares among its builds: each host is opened and searched once. */
export class Session {
  private readonly machines = new Map<string, Promise<Machine>>();

  constructor(readonly context: JobContext) {}

  machine(host = 'local'): Promise<Machine> {
    if (!this.machines.has(host)) this.machines.set(host, Machine.open(host, this.context));
    return this.machines.get(host)!;
  }
}

interface PlanOptions {
  copy?: Copy;
  /** Go on with the toolchain, target and variables of the last `build`, where the request is silent. */
  asLastBuilt?: boolean;
}

export async function planBuild(
  session: Session,
  project: Project,
  saved: BuildSettings,
  request: Omit<BuildRequest, 'folder'>,
  { copy, asLastBuilt }: PlanOptions = {},
): Promise<Plan> {
  if (project.code.size === 0 && !saved.command) {
    throw new UsageError(`${project.root} holds no code to build. Give a port, or a folder with a project.`);
  }
  const machine = await session.machine(request.host ?? saved.host);
  const { host } = machine;
  const root = workspaceRoot(project, host, copy);
  const blank = { request: {}, code: {}, readAt: 0, setups: {}, products: [], binaries: {}, compiledPort: false };
  const record: BuildRecord = { ...blank, ...(await readRecord<BuildRecord>(host, recordPath(root))) };
  const last = asLastBuilt ? record.request : {};
  record.request = {
    toolchain: request.toolchain ?? last.toolchain,
    target: request.target ?? last.target,
    configure: request.configure ?? last.configure,
    defines: { ...last.defines, ...request.defines },
  };
  const {
    toolchain = saved.toolchain,
    target = saved.target ?? project.manifest?.options.buildTarget,
    configure = saved.configure,
    defines,
  } = record.request;
  preferOwnEnvironment(project, machine);
  const frameworks = project.system === 'python' ? frameworksIn(project.code) : [];
  const all = await choices(machine, project.model, { ...request, toolchain, frameworks });
  return {
    project,
    title: copy?.name === 'reference' ? 'the reference' : path.basename(project.root),
    host,
    root,
    choice: all[0],
    choices: all,
    settings: { ...saved, target, configure, defines: { ...saved.defines, ...defines } },
    record,
  };
}
