import { WorkError } from '../errors';
import type { JobContext } from '../jobs/context';
import { runJob } from '../jobs/execute';
import { exitProblem } from '../jobs/process';
import { compile } from './compile';
import { chooseProgram, programCommand, resolveRun } from './launch';
import { planBuild, Session } from './plan';
import { openProject } from './project';
import { readSettings } from './settings';
import type { RunRequest, RunResult } from './types';

/** Builds if need be, and runs. With `input`, a program on this machine reads Portwright's own standard input. */
export async function run(request: RunRequest, context: JobContext, input?: 'inherit'): Promise<RunResult> {
  const project = await openProject(request.folder);
  const settings = await readSettings(project.root);
  const named = resolveRun(settings, request);
  const plan = await planBuild(new Session(context), project, settings.port, request, { asLastBuilt: true });
  const { device, toolchain, cannotRun } = plan.choice;
  if (!device) throw new WorkError(`There is no device to run it on. ${cannotRun}`);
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
