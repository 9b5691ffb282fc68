import { WorkError } from '../errors';
import type { JobContext } from '../jobs/context';
import { runJob } from '../jobs/execute';
import { exitProblem } from '../jobs/process';
import { compile } from './compile';
import { chooseProgram, programCommand, resolveRun } from './launch';
import { type Plan, planBuild, Session } from './plan';
import { openProject } from './project';
import { readSettings } from './settings';
import type { NamedRun, Settings } from './settings-schema';
import type { RunRequest, RunResult } from './types';

export interface RunPlan {
  session: Session;
  settings: Settings;
  named: NamedRun;
  plan: Plan;
}

/** What a request would build and run, on a device that is at hand. */
export async function planRun(request: RunRequest, context: JobContext): Promise<RunPlan> {
  const project = await openProject(request.folder);
  const settings = await readSettings(project.root);
  const named = resolveRun(settings, request);
  const session = new Session(context);
  const plan = await planBuild(session, project, settings.port, request, { asLastBuilt: true });
  if (!plan.choice.device) throw new WorkError(`There is no device to run it on. ${plan.choice.cannotRun}`);
  return { session, settings, named, plan };
}

/** Builds if need be, and runs. With `input`, a program on this machine reads Portwright's own standard input. */
export async function run(request: RunRequest, context: JobContext, input?: 'inherit'): Promise<RunResult> {
  const { named, plan } = await planRun(request, context);
  const { toolchain } = plan.choice;
  const device = plan.choice.device!;
  const compiled = await compile(plan, context);
  if (!compiled.result.ok) return { build: compiled.result };

  const program = chooseProgram(compiled, named.program);
  const command = await programCommand(compiled, named, program);
  context.output({ kind: 'step', text: `Running on ${device.name} (${device.id})` });
  const exit = await runJob(toolchain.host, command, context, { input });
  const problem = exitProblem(exit);
  return {
    build: compiled.result,
    outcome: {
      program,
      device: device.id,
      deviceName: device.name,
      exitCode: exit.timedOut ? 124 : exit.code,
      problem: problem && `The program ${problem}.`,
      seconds: exit.seconds,
    },
  };
}
