import path from 'node:path';
import { digest, type FileFacts, forFiles } from '../jobs/files';
import { languageOf } from '../translate/languages';
import { AUTOTOOLS_SCRIPT, configure, configuredVariables, hasConfigure } from './autotools';
import { type BuildJob, type Built, parallelism } from './builder';
import { includedNames, isSource } from './project';

const OBJECT = /\.(o|obj|a|l[oa]|so(\.\d+)*|s?mod)$/;
/** What a command says when it runs before the one that makes its input. */
const OUT_OF_ORDER = /no such file|file not found|cannot find|can't create|no input files/i;

/** An object, a library or a program. */
export function isBinary(file: string, { executable }: FileFacts): boolean {
  if (AUTOTOOLS_SCRIPT.test(file)) return false;
  return OBJECT.test(file) || (executable && !languageOf(file) && !/\.(sh|py|pl|txt|md|json)$/.test(file));
}

/**
 * Make knows nothing of compilers and flags, and most Makefiles name few headers. Lest a verdict be about an old
 * program, what an earlier build made is removed whenever Make itself might take it for current.
 */
async function removeOutdated(job: BuildJob, setup: string): Promise<void> {
  const { record, before, changed } = job;
  const binaries = record.products.filter((file) => before.has(file) && isBinary(file, before.get(file)!));
  const included = changed.length > 0 ? includedNames(job.project.code) : new Set();
  const tracksHeaders = record.products.some((file) => /\.(d|dep|Pl?o)$/.test(file));
  const unseen = (file: string): boolean =>
    languageOf(file) === 'make' || (!tracksHeaders && (!isSource(file) || included.has(path.posix.basename(file))));
  const all = record.setups.make !== setup || job.backdated || changed.some(unseen);
  const outdated = all ? binaries : changed.length > 0 ? binaries.filter((file) => !OBJECT.test(file)) : [];
  await forFiles(job.host, job.root, ['rm', '-f'], outdated);
  record.setups.make = setup;
  if (all) record.compiledPort = false;
}

export async function buildWithMake(job: BuildJob): Promise<Built> {
  const { project, recipe, target, record, before } = job;
  const cwd = path.posix.join(job.root, project.buildFolder);
  const isConfigured = hasConfigure(project);
  if (isConfigured && !(await configure(job, cwd)))
    return { ok: false, programs: [], plan: async () => '', testFolder: cwd };
  const variables = Object.entries({
    ...(isConfigured && configuredVariables(job)),
    ...(project.isPort ? recipe.variables : {}),
    ...job.defines,
  });
  const words = [...variables.flatMap(([name, value]) => `${name}=${value}`), ...(target ? ['--', target] : [])];
  await removeOutdated(job, digest([words, recipe, record.setups.configure]));

  const unknown = [...before].some(([file, facts]) => isBinary(file, facts) && record.binaries[file] !== facts.stamp);
  // Half a file from a failed recipe would pass for current, and its error would not come again.
  const make = ['make', '--eval=.DELETE_ON_ERROR:', ...(unknown ? ['--always-make'] : [])];
  // Makefiles that were only ever run in order often leave out the dependencies of modules and generated files.
  const hasFortran = [...project.code.keys()].some((file) => languageOf(file) === 'fortran');
  const jobs = hasFortran ? 1 : await parallelism(job);
  let result = await job.run([...make, `-j${jobs}`, ...words], cwd);
  let earlierOutput: string | undefined;
  if (result.code !== 0 && jobs > 1 && OUT_OF_ORDER.test(result.stderr.toString())) {
    const lines = `${result.stdout}\n${result.stderr}`.split('\n');
    result = await job.run([...make, ...words], cwd);
    // In order, Make may stop before it reaches the first attempt's other errors.
    if (result.code !== 0) earlierOutput = lines.filter((line) => !OUT_OF_ORDER.test(line)).join('\n');
  }
  const plan = async (): Promise<string> =>
    (await job.ask(['env', 'LC_ALL=C', 'make', '--dry-run', '--always-make', ...words], cwd)).stdout.toString();
  return { ok: result.code === 0, programs: [], plan, testFolder: cwd, earlierOutput };
}
