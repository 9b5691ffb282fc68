import { statSync } from 'node:fs';
import path from 'node:path';
import { WorkError } from '../errors';
import type { JobContext } from '../jobs/context';
import { ask, type Finished, lastWords, runJob } from '../jobs/execute';
import { digest, findPrograms, forFiles, listFiles, writeHostFile, writtenSince } from '../jobs/files';
import type { Environment } from '../jobs/host';
import { shell } from '../jobs/shell-text';
import { nameOf } from '../toolchains/choose';
import type { Recipe } from '../toolchains/family';
import { withSymbols } from '../toolchains/wrappers';
import type { BuildJob, Built } from './builder';
import { buildWithCMake, unusableName } from './cmake';
import { buildWithCommand } from './command';
import { missingLibraries, missingPart, mpiEnvironment } from './dependencies';
import { describeDiagnostic, parseDiagnostics } from './diagnostics';
import { buildWithMake, isBinary } from './make';
import { offloadsNothing } from './offloading';
import type { Plan } from './plan';
import { namesPortedFile } from './ported-files';
import { buildWithPython } from './python';
import { guardingSource } from './source-guard';
import type { BuildResult } from './types';
import { fill, recordPath } from './workspace';

export interface Compiled extends Plan {
  result: BuildResult;
  testFolder: string;
  /** The workspace as the compiler's messages and symbols name it. */
  buildRoot: string;
  /** The environment of the build, in which the project's own tests may build more. */
  env: Environment;
}

async function buildEnvironment({ project, choice }: Plan, recipe: Recipe): Promise<Environment> {
  const { C: CC, CXX, Fortran: FC } = recipe.compilers;
  // A port's build files take the toolchain as variables; any other Makefile gets it as Make's defaults.
  const defaults = { CC, CXX, FC, CXXFLAGS: choice.arch && CXX && recipe.flags.join(' ') };
  const given =
    project.isPort || project.system === 'generated' ? [] : Object.entries(defaults).filter(([, value]) => value);
  const env = { ...choice.toolchain.env, ...(Object.fromEntries(given) as Environment), ...recipe.env };
  return { ...env, ...(await mpiEnvironment(project, choice.toolchain, recipe, env)) };
}

async function buildWithSystem(job: BuildJob, { settings: { command }, choice }: Plan): Promise<Built> {
  const { system } = job.project;
  const own = command ? await buildWithCommand(job, command) : undefined;
  if (system === 'python' && own?.ok !== false) return buildWithPython(job, choice.toolchain.compiler);
  return own ?? (system === 'make' ? buildWithMake(job) : buildWithCMake(job));
}

async function programsAmong({ host, root }: BuildJob, files: string[]): Promise<string[]> {
  const script = `for file; do [ "$(head -c 4 "$file" | tail -c 3)" != ELF ] || printf '%s\\0' "\${file#./}"; done`;
  const candidates = files.filter((file) => !/\.(o|a|so(\.\d+)*)$|(^|\/)CMakeFiles\//.test(file));
  return (await forFiles(host, root, shell(script), candidates)).split('\0').filter(Boolean).sort();
}

/** Builds a project in its workspace. */
export async function compile(planned: Plan, context: JobContext): Promise<Compiled> {
  const started = performance.now();
  const plan = await guardingSource(planned);
  const { project, host, root, choice, settings, record, purpose } = plan;
  const { toolchain } = choice;
  const usual = await toolchain.family.recipe(toolchain, choice);
  const recipe = purpose ? await withSymbols(toolchain, usual, purpose) : usual;
  const env = await buildEnvironment(plan, recipe);
  const isPython = project.system === 'python';
  const tools = settings.command || isPython ? [] : project.system === 'make' ? ['make'] : ['cmake', 'make'];
  const [present, missing] = await Promise.all([
    findPrograms(toolchain.host, env, tools),
    missingLibraries(project, toolchain, env),
  ]);
  const absent = tools.find((tool) => !present.has(tool));
  if (absent)
    throw new WorkError(
      `This project is built with ${absent}, which is not on PATH. Install it (\`sudo apt-get install ${absent}\`).`,
    );

  const where = `${choice.arch && !isPython ? ` for ${choice.arch}` : ''}${host.id === 'local' ? '' : ` on ${host.id}`}`;
  for (const text of [...choice.remarks, ...missing.map(({ message }) => message)])
    context.output({ kind: 'step', text });
  context.output({
    kind: 'step',
    text: `${isPython ? 'Checking' : 'Building'} ${plan.title} with ${nameOf(toolchain)}${where}${purpose ? ', with symbols' : ''}`,
  });
  await fill(project, host, root, context);

  const code = Object.fromEntries([...project.code].map(([file, text]) => [file, digest(text)]));
  const changed = Object.keys({ ...record.code, ...code }).filter(
    (file) => code[file] !== record.code[file] && !record.products.includes(file),
  );
  const isOld = (file: string): boolean =>
    file in code && file in record.code && statSync(path.join(project.root, file)).mtimeMs < record.readAt - 50;
  const finished: Finished[] = [];
  const job: BuildJob = {
    project,
    host,
    root,
    recipe,
    env,
    record,
    changed,
    finished,
    label: [toolchain.id, choice.arch, purpose]
      .filter(Boolean)
      .join('-')
      .replace(/[^\w.+-]/g, '_'),
    target: settings.target,
    defines: settings.defines ?? {},
    configure: settings.configure ?? [],
    backdated: changed.some(isOld),
    before: await listFiles(host, root, context.signal),
    async run(argv, cwd) {
      finished.push(await runJob(toolchain.host, { argv, cwd, env, mount: root }, context));
      return finished.at(-1)!;
    },
    ask: (argv, cwd) => ask(toolchain.host, { argv, cwd, env, mount: root }, context),
  };

  let built: Built | undefined;
  let executables: string[];
  try {
    built = await buildWithSystem(job, plan);
    if (built.ok && project.isPort && !isPython) {
      const output = finished.map(({ stdout }) => stdout).join('\n');
      record.compiledPort ||=
        (project.system === 'make' && namesPortedFile(project, root, output)) ||
        namesPortedFile(project, built.buildRoot ?? root, await built.plan());
    }
  } finally {
    // Also after a failure or a cancel, so that the next build goes on from here.
    const after = await listFiles(host, root);
    const written = writtenSince(job.before, after).filter((file) => !(job.before.has(file) && file in code));
    record.products = [...new Set([...record.products, ...written])].filter((file) => after.has(file));
    for (const file of built?.ok ? after.keys() : written) {
      if (isBinary(file, after.get(file)!)) record.binaries[file] = after.get(file)!.stamp;
    }
    executables = record.products.filter((file) => after.get(file)!.executable);
    await writeHostFile(host, recordPath(root), JSON.stringify({ ...record, code, readAt: project.readAt }));
  }

  const { buildRoot = root, testFolder, earlierOutput = '' } = built;
  const last = finished.at(-1)!;
  const output = `${earlierOutput}\n${last.stdout}\n${last.stderr}`;
  const diagnostics = parseDiagnostics(output, buildRoot, path.posix.join(buildRoot, project.buildFolder));
  const firstError = diagnostics.find(({ severity }) => severity === 'error');
  let problem: string | undefined;
  if (!built.ok) {
    const library = missing.find(({ sign }) => output.includes(sign));
    const cause = firstError ? describeDiagnostic(firstError) : lastWords(last);
    const advice = library?.message ?? missingPart(output, toolchain) ?? unusableName(project);
    problem = `The build failed: ${cause}\n${advice ?? 'Correct that and build again.'}`;
  } else if (project.isPort && !isPython && !record.compiledPort) {
    problem =
      'The build compiled no ported file. Name the target that does with --target, or set its variables with -D.';
  }
  let programs = problem
    ? []
    : isPython
      ? built.programs
      : await programsAmong(job, [...built.programs, ...executables]);
  if (await offloadsNothing(job, plan, programs)) {
    programs = [];
    problem =
      'The build has no device code, so it would run on the host. Set the variables or macros that switch the directives on, with -D or --target, and see that the build uses the OFFLOAD compilers.';
  }
  const seconds = (performance.now() - started) / 1000;
  const result = { ok: !problem, problem, toolchain: toolchain.id, diagnostics, programs, seconds };
  const variables = { ...(project.isPort ? recipe.variables : {}), ...job.defines };
  return { ...plan, env: { ...env, ...variables }, testFolder, buildRoot, result };
}
