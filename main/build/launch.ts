import { readFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'shell-quote';
import { UsageError, WorkError } from '../errors';
import { digest, findPrograms } from '../jobs/files';
import type { Command, Environment } from '../jobs/host';
import type { Compiled } from './compile';
import { interpreterFor } from './python';
import type { NamedRun, Settings } from './settings-schema';
import type { RunRequest } from './types';

/** The named run, or the first, with the request laid over it. */
export function resolveRun({ runs }: Settings, request: RunRequest): NamedRun {
  const saved = request.run ? runs.find(({ name }) => name === request.run) : (runs[0] ?? { name: 'default' });
  if (!saved) {
    const known =
      runs.length > 0
        ? `Use one of: ${runs.map(({ name }) => name).join(', ')}.`
        : 'Add it to .portwright/settings.json.';
    throw new UsageError(`There is no run named "${request.run}". ${known}`);
  }
  return {
    ...saved,
    program: request.program ?? saved.program,
    args: request.args?.length ? request.args : saved.args,
    launcher: request.launcher ?? saved.launcher,
    timeLimit: request.timeLimit ?? saved.timeLimit,
  };
}

/** A program of the build, by its name or the end of its path. A path to a file of the project, such as a script, will do too. */
export function chooseProgram({ result: { programs }, project }: Compiled, wanted?: string): string {
  const name = wanted && path.posix.normalize(wanted);
  const fitting = programs.filter((file) => !name || `/${file}`.endsWith(`/${name}`));
  const own = name && path.posix.join(project.folder, name);
  const chosen = fitting.length === 1 ? fitting[0] : fitting.find((file) => file === own || file === name);
  if (chosen) return chosen;
  if (own && project.files.includes(own) && isScript(path.join(project.root, own))) return own;
  if (own && project.system === 'python' && project.code.has(own)) return own;
  if (programs.length === 0) throw new WorkError('The build made no program. Name a target that does with --target.');
  const names = (fitting.length > 0 ? fitting : programs).map((file) =>
    file.replace(/^\.portwright\/build\/[^/]+\//, ''),
  );
  const cause = fitting.length > 0 ? 'The build made several programs' : `The build made no program "${wanted}"`;
  throw new UsageError(`${cause}. Choose one with --program: ${names.join(', ')}.`);
}

/** A binary that the build did not make is left over from something else, and says nothing about this code. */
function isScript(file: string): boolean {
  return readFileSync(file, 'latin1').startsWith('#!');
}

export function runEnvironment(
  { choice: { toolchain, device, model } }: Compiled,
  run: NamedRun,
  base: Environment = toolchain.env,
): Environment {
  return { ...base, ...toolchain.family.runEnvironment(toolchain, device!, model), ...run.env };
}

/** The same code and command give the same key, so a queued job is found again. */
export function onDevices({ root, project, choice, settings }: Compiled, run: NamedRun, command: Command): Command {
  const key = digest([root, command.argv, run, settings, choice.toolchain.id, choice.device!.id, [...project.code]]);
  return { ...command, mount: root, onDevices: true, key };
}

export async function programCommand(compiled: Compiled, run: NamedRun, program: string): Promise<Command> {
  const { root, project, choice } = compiled;
  const env = runEnvironment(compiled, run);
  const cwd = path.posix.resolve(root, run.directory ?? project.folder);
  if (cwd !== root && !cwd.startsWith(`${root}/`)) {
    throw new UsageError(`The run's directory, ${run.directory}, is outside the project. Give one below its root.`);
  }
  const launcher = parse(run.launcher ?? '', env);
  if (!launcher.every((word) => typeof word === 'string')) {
    throw new UsageError(`The launcher "${run.launcher}" must be one plain command, such as "mpirun -n 2".`);
  }
  if (
    launcher[0] &&
    !launcher[0].includes('/') &&
    (await findPrograms(choice.toolchain.host, env, [launcher[0]])).size === 0
  ) {
    throw new WorkError(
      `The launcher ${launcher[0]} is not on PATH. Install it, or add its module to the toolchain's profile.`,
    );
  }
  const interpreter = project.system === 'python' ? interpreterFor(program, launcher, choice.toolchain.compiler) : [];
  const argv = [
    ...launcher,
    ...interpreter,
    `./${path.posix.relative(cwd, `${root}/${program}`)}`,
    ...(run.args ?? []),
  ];
  const ranks = Number(/ (?:-n|-np|--np|--ntasks)[ =]?(\d+)/.exec(launcher.join(' '))?.[1] ?? 1);
  return onDevices(compiled, run, { argv, cwd, env, ranks, timeLimit: run.timeLimit, inputFile: run.input });
}
