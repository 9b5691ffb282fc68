import { existsSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { compile } from '../build/compile';
import { planBuild, type Session } from '../build/plan';
import { openProject, originalOf, type Project } from '../build/project';
import { readSettings } from '../build/settings';
import type { BuildSettings, NamedRun, Settings } from '../build/settings-schema';
import { UsageError, WorkError } from '../errors';
import { OUTPUT_LIMIT } from '../jobs/execute';
import { exitProblem } from '../jobs/process';
import { ConnectionError } from '../jobs/ssh';
import { nameOf } from '../toolchains/choose';
import { type Observation, prepareRun } from './observe';
import { withOpenAccOn } from './openacc-reference';
import { ownComplaint } from './self-check';
import type { VerifyRequest } from './types';

/** What a port's run is held against. */
export type Standard =
  | { kind: 'output'; name: string; stdout: Buffer; observed?: Observation; isOtherProgram?: boolean }
  | { kind: 'test'; name: string; command: string }
  /** There is none, or it failed itself. */
  | { kind: 'none'; name?: string; why: string; failed?: boolean };

const SAVED_OUTPUT = 'expected.txt';
const NEEDS_CUDA = /Torch not compiled with CUDA|Found no NVIDIA driver|No CUDA GPUs are available/;

function saved(file: string, run: NamedRun): Standard {
  const facts = statSync(file, { throwIfNoEntry: false });
  if (!facts?.isFile() && !facts?.isFIFO())
    throw new UsageError(`The expected output ${file} is not a file. Give one that holds what the original prints.`);
  if (facts.size > OUTPUT_LIMIT)
    throw new UsageError(`${file} is larger than the ${OUTPUT_LIMIT / 2 ** 20} MiB that are compared.`);
  const [name, stdout] = [path.basename(file), readFileSync(file)];
  const complaint = ownComplaint([stdout], { ...run.compare, pass: undefined }, true);
  return complaint
    ? { kind: 'none', name, failed: true, why: `The reference itself failed: it ${complaint}.` }
    : { kind: 'output', name, stdout };
}

/** The file of saved output that a verdict may rest on, so that a change to it makes the verdict stale. */
export function savedFile({ root, folder }: Project, run: NamedRun, request: VerifyRequest): string {
  if (request.expect) return path.resolve(request.expect);
  if (run.reference?.kind !== 'saved') return path.join(root, folder, SAVED_OUTPUT);
  const beside = path.resolve(root, folder, run.reference.file);
  return existsSync(beside) ? beside : path.resolve(root, run.reference.file);
}

interface Live {
  title: string;
  project: Project;
  settings: BuildSettings;
  /** The port, whose state folder holds the copy. */
  owner: string;
  host?: string;
  run: NamedRun;
}

/** Builds and runs a reference in a copy, since its own folder is only ever read. */
async function live(session: Session, { title, project, settings, owner, host, run }: Live): Promise<Standard> {
  const { context } = session;
  let name: string;
  try {
    const plan = await planBuild(session, project, settings, { host }, { copy: { name: 'reference', owner } });
    if (!plan.choice.device) return { kind: 'none', why: `The reference cannot run here: ${plan.choice.cannotRun}` };
    const tool = nameOf(plan.choice.toolchain);
    name = `${title}, ${project.system === 'python' ? `run with ${tool}` : `built with ${tool} and run`} on ${plan.choice.device.name}`;
    const compiled = await compile(await withOpenAccOn(plan, owner), context);
    if (!compiled.result.ok)
      return { kind: 'none', name, why: `The reference does not build. ${compiled.result.problem!.split('\n')[0]}` };
    const observed = await (await prepareRun(compiled, run, context))();
    if (observed.code !== 0 && plan.choice.device.kind === 'cpu' && NEEDS_CUDA.test(observed.stderr.toString()))
      return { kind: 'none', why: 'The reference cannot run here: it needs an NVIDIA GPU.' };
    const problem = exitProblem(observed) ?? ownComplaint([observed.stdout, observed.stderr], run.compare ?? {}, true);
    if (problem) return { kind: 'none', name, failed: true, why: `The reference itself failed: it ${problem}.` };
    return { kind: 'output', name, stdout: observed.stdout, observed, isOtherProgram: !project.manifest };
  } catch (error) {
    if (!(error instanceof WorkError) || error instanceof ConnectionError) throw error;
    return { kind: 'none', why: `The reference cannot run here: ${error.message}` };
  }
}

/** With nothing set, the original if it can run; else the project's expected.txt, which is for a run with no further arguments. */
export async function findStandard(
  session: Session,
  project: Project,
  settings: Settings,
  run: NamedRun,
  request: VerifyRequest,
): Promise<Standard> {
  const file = savedFile(project, run, request);
  if (request.expect) return saved(file, run);
  const reference = request.test
    ? { kind: 'test' as const, command: request.test }
    : request.against
      ? { kind: 'folder' as const, folder: path.resolve(request.against), program: undefined }
      : run.reference;
  if (reference?.kind === 'saved') return saved(file, run);
  if (reference?.kind === 'test') return { kind: 'test', name: reference.command, command: reference.command };

  const host = request.originalHost ?? settings.original.host ?? request.host ?? settings.port.host;
  const common = { owner: project.root, host };
  if (reference?.kind === 'folder') {
    const other = await openProject(path.resolve(project.root, reference.folder));
    if (other.root === project.root)
      throw new UsageError('A project cannot be its own reference. Give another implementation.');
    const own = (await readSettings(other.root)).port;
    const otherRun = { ...run, program: reference.program, directory: undefined };
    return live(session, { ...common, title: path.basename(other.root), project: other, settings: own, run: otherRun });
  }

  let standard: Standard = { kind: 'none', why: 'This folder is no port, so it has no original.' };
  if (project.manifest && !existsSync(project.manifest.root)) {
    standard = { kind: 'none', why: `The original is no longer in ${project.manifest.root}.` };
  } else if (project.manifest) {
    standard = await live(session, {
      ...common,
      title: 'the original',
      project: originalOf(project.root, project.manifest),
      settings: settings.original,
      run,
    });
  }
  if (standard.kind !== 'none' || standard.failed || reference || request.args?.length || !existsSync(file))
    return standard;
  session.context.output({ kind: 'step', text: `${standard.why} Using ${SAVED_OUTPUT}.` });
  return saved(file, run);
}
