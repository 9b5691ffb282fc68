import { compile } from '../build/compile';
import { planBuild } from '../build/plan';
import { originalOf } from '../build/project';
import { planRun, type RunPlan } from '../build/run';
import { UsageError, WorkError } from '../errors';
import type { JobContext } from '../jobs/context';
import { measureBuiltIn } from './built-in';
import { measureWithIntel } from './intel';
import { counterpartSeconds } from './rows';
import { isSameKind, savedProfiles, saveProfile } from './saved';
import { requireTool } from './tools';
import type { Profile, ProfileRequest, ProfileResult } from './types';

async function profileOriginal(
  { session, settings, named, plan }: RunPlan,
  request: ProfileRequest,
): Promise<Profile['original']> {
  const { root, manifest } = plan.project;
  const host = request.originalHost ?? settings.original.host ?? plan.host.id;
  const copy = { name: 'reference', owner: root };
  const its = await planBuild(session, originalOf(root, manifest!), settings.original, { host }, { copy });
  if (!its.choice.device) throw new WorkError(its.choice.cannotRun);
  const compiled = await compile({ ...its, purpose: 'profile' }, session.context);
  if (!compiled.result.ok) throw new WorkError(compiled.result.problem!.split('\n')[0]);
  const { seconds, rows } = await measureBuiltIn(compiled, named, session.context);
  return { deviceName: its.choice.device.name, seconds, rows };
}

/** Builds with symbols, runs under a profiler, and sets the result beside the last one and the original's. */
export async function profile(request: ProfileRequest, context: JobContext): Promise<ProfileResult> {
  const { tool = 'built-in' } = request;
  const planned = await planRun(request, context);
  const { named, plan } = planned;
  if (tool === 'built-in' && plan.project.system === 'python')
    throw new UsageError(
      'The built-in profiler times compiled programs. For Python, use torch.profiler or --tool vtune-hotspots.',
    );
  const program = await requireTool(tool, plan.choice.toolchain);
  const compiled = await compile({ ...plan, purpose: 'profile' }, context);
  const build = compiled.result;
  if (!build.ok) return { build, problem: build.problem };

  let result: Profile;
  try {
    const measured = await (tool === 'built-in'
      ? measureBuiltIn(compiled, named, context)
      : measureWithIntel(tool, program, compiled, named, context));
    const date = new Date().toISOString();
    result = { tool, date, run: named.name, deviceName: plan.choice.device!.name, ...measured };
  } catch (error) {
    if (!(error instanceof WorkError) || error instanceof UsageError) throw error;
    return { build, problem: error.message };
  }
  if (tool === 'built-in' && plan.project.isPort) {
    result.original = await profileOriginal(planned, request).catch((error) => {
      if (!(error instanceof WorkError)) throw error;
      result.remarks.push(`The original was not profiled: ${error.message}`);
      return undefined;
    });
  }
  const last = (await savedProfiles(plan.project.root)).find((one) => isSameKind(one, result));
  for (const row of result.rows) {
    row.lastSeconds = counterpartSeconds(row, result.rows, last?.rows ?? []);
    row.originalSeconds = counterpartSeconds(row, result.rows, result.original?.rows ?? []);
  }
  if (last && last.deviceName !== result.deviceName) result.remarks.push(`The last run was on ${last.deviceName}.`);
  await saveProfile(plan.project.root, result);
  return { build, profile: result };
}
