import { type Compiled, compile } from '../build/compile';
import { onDevices, resolveRun, runEnvironment } from '../build/launch';
import { type Plan, planBuild, Session } from '../build/plan';
import { openProject, type Project } from '../build/project';
import { readSettings } from '../build/settings';
import type { NamedRun, Settings } from '../build/settings-schema';
import { productsOf } from '../build/workspace';
import { UsageError, WorkError } from '../errors';
import type { JobContext } from '../jobs/context';
import { runJob } from '../jobs/execute';
import { addToHistory, checkHistory, codeDigest } from './history';
import { type Judgement, judgeRun, judgeTests } from './judge';
import { DEFAULT_TOLERANCE } from './numbers';
import { DEFAULT_TIME_LIMIT, prepareRun } from './observe';
import { findStandard, savedFile, type Standard } from './reference';
import type { VerdictRecord, VerifyRequest, VerifyResult } from './types';

/** One project and run to be verified, on one device or on several. */
export interface Subject {
  request: VerifyRequest;
  project: Project;
  settings: Settings;
  run: NamedRun;
  /** Found when first needed, and once for all devices. */
  standard(): Promise<Standard>;
}

export type Outcome = Judgement & Partial<VerifyResult>;

/** A verification that has been built. `start` runs the port, and is called at once for a whole job array. */
export interface Prepared {
  plan?: Plan;
  start(): Promise<Outcome>;
}

export async function openSubject(session: Session, request: VerifyRequest): Promise<Subject> {
  const project = await openProject(request.folder);
  const settings = await readSettings(project.root);
  const run = resolveRun(settings, request);
  if (request.ignore) run.compare = { ...run.compare, ignore: [...(run.compare?.ignore ?? []), ...request.ignore] };
  if (request.pass) run.compare = { ...run.compare, pass: request.pass };
  let found: Promise<Standard> | undefined;
  const standard = (): Promise<Standard> => (found ??= findStandard(session, project, settings, run, request));
  // A wrong path or a damaged file is reported before a long build, not after it.
  await checkHistory(project.root);
  if (request.expect) await standard();
  return { request, project, settings, run, standard };
}

/** A missing compiler, a lost connection or a rejected job is a verdict too: nothing was observed. */
export function notRun(error: unknown): Outcome {
  if (!(error instanceof WorkError) || error instanceof UsageError) throw error;
  return { verdict: 'not-run', reason: error.message };
}

async function runner(
  compiled: Compiled,
  { run }: Subject,
  standard: Standard,
  context: JobContext,
): Promise<Prepared['start']> {
  const comparison = run.compare ?? {};
  if (standard.kind === 'test') {
    const env = runEnvironment(compiled, run, compiled.env);
    const timeLimit = run.timeLimit ?? DEFAULT_TIME_LIMIT;
    const command = onDevices(compiled, run, {
      argv: ['sh', '-c', standard.command],
      cwd: compiled.testFolder,
      env,
      timeLimit,
    });
    return async () => {
      const result = await runJob(compiled.choice.toolchain.host, command, context, {});
      return { ...judgeTests(result, standard.command, comparison), seconds: result.seconds };
    };
  }
  const start = await prepareRun(compiled, run, context);
  return async () => {
    const port = await start();
    const referenceSeconds = standard.kind === 'output' ? standard.observed?.seconds : undefined;
    return { ...(await judgeRun(port, standard, comparison, context)), seconds: port.seconds, referenceSeconds };
  };
}

/** Builds the port and gets its reference. `copy` names a workspace of its own. */
export async function prepare(session: Session, subject: Subject, device?: string, copy?: string): Promise<Prepared> {
  const { project, settings, request } = subject;
  let plan: Plan | undefined;
  const settled = (outcome: Outcome): Prepared => ({ plan, start: async () => outcome });
  try {
    const options = { asLastBuilt: true, copy: copy ? { name: copy, owner: project.root } : undefined };
    plan = await planBuild(session, project, settings.port, { ...request, device: device ?? request.device }, options);
    const compiled = await compile(plan, session.context);
    const build = compiled.result;
    if (!build.ok) return settled({ verdict: 'failed', reason: build.problem!, build });
    if (!plan.choice.device)
      return settled({ verdict: 'not-run', reason: `It builds, but cannot run here. ${plan.choice.cannotRun}`, build });
    const standard = await subject.standard();
    const start = await runner(compiled, subject, standard, session.context);
    return { plan, start: async () => ({ build, reference: standard.name, ...(await start().catch(notRun)) }) };
  } catch (error) {
    return settled(notRun(error));
  }
}

/** Completes a result, and enters it in the history. */
export async function conclude(
  { project, settings, run, request }: Subject,
  plan: Plan | undefined,
  outcome: Outcome,
): Promise<VerifyResult> {
  const {
    build,
    difference,
    setAside = [],
    compared = { lines: 0, numbers: 0, files: [] },
    tolerance = DEFAULT_TOLERANCE,
    ...observed
  } = outcome;
  const record: VerdictRecord = {
    ...observed,
    run: run.name,
    host: plan?.host.id ?? request.host ?? settings.port.host ?? 'local',
    toolchain: plan?.choice.toolchain.id,
    device: plan?.choice.device?.id,
    deviceName: plan?.choice.device?.name,
    date: new Date().toISOString(),
  };
  const code = codeDigest(project, settings, await productsOf(project));
  await addToHistory(project.root, record, code, savedFile(project, run, request));
  return { ...record, folder: project.root, build, difference, setAside, compared, tolerance };
}

export async function verify(request: VerifyRequest, context: JobContext): Promise<VerifyResult> {
  const session = new Session(context);
  const subject = await openSubject(session, request);
  const { plan, start } = await prepare(session, subject);
  return conclude(subject, plan, await start());
}
