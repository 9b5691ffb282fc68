import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { digest } from '../jobs/files';
import { type BuildJob, flagsFor } from './builder';
import type { Project } from './project';

/** The scripts that autotools put in a project. They are no programs of the build. */
export const AUTOTOOLS_SCRIPT =
  /(^|\/)(configure|config\.(status|guess|sub)|libtool|install-sh|missing|compile|depcomp|test-driver|ylwrap|ar-lib|mkinstalldirs)~?$/;

const INPUT = /(^|\/)configure\.(ac|in)$|\.am$/;
/** Copying a project dates its files moments apart, in any order. */
const COPYING_MS = 5000;

export function hasConfigure({ files, buildFolder }: Pick<Project, 'files' | 'buildFolder'>): boolean {
  return ['configure', 'configure.ac', 'configure.in'].some((name) =>
    files.includes(path.posix.join(buildFolder, name)),
  );
}

/** The flags go with the compilers, so that they reach every compile and link and leave CFLAGS to the project. */
function compilerVariables({ project, recipe }: BuildJob): Record<string, string> {
  const command = (language: keyof typeof recipe.compilers): string | undefined =>
    recipe.compilers[language] && [recipe.compilers[language], ...flagsFor(recipe, language)].join(' ');
  const NVCC = project.isPort && project.model !== 'openmp' ? command('CXX') : recipe.compilers.CUDA;
  const all = { CC: command('C'), CXX: command('CXX'), FC: command('Fortran'), F77: command('Fortran'), NVCC };
  return Object.fromEntries(Object.entries(all).filter((entry): entry is [string, string] => Boolean(entry[1])));
}

/** What `make` is given in a configured project. */
export function configuredVariables(job: BuildJob): Record<string, string> {
  // Make would call the very versions that wrote the project's files, on any file that was copied later.
  const tools = { ACLOCAL: ':', AUTOCONF: ':', AUTOHEADER: ':', AUTOMAKE: ':', V: '1' };
  const { NVCC, CXX } = compilerVariables(job);
  return { ...tools, ...(NVCC && CXX ? { NVCC, CCLD: CXX } : {}) };
}

/** Runs the project's own `configure` unless nothing has changed, and first makes it if need be. Gives false if that fails. */
export async function configure(job: BuildJob, cwd: string): Promise<boolean> {
  const { project, record, before } = job;
  const variables = Object.entries({ ...compilerVariables(job), ...job.defines }).map((pair) => pair.join('='));
  const argv = ['./configure', ...job.configure, ...variables];
  const inputs = project.files.filter((file) => INPUT.test(file)).map((file) => path.join(project.root, file));
  const setup = digest([argv, job.root, inputs.map((file) => readFileSync(file, 'latin1'))]);
  if (record.setups.configure === setup && before.has(path.posix.join(project.buildFolder, 'Makefile'))) return true;

  delete record.setups.configure;
  const script = statSync(path.join(project.root, project.buildFolder, 'configure'), { throwIfNoEntry: false });
  const isEdited = (file: string): boolean => statSync(file).mtimeMs > script!.mtimeMs + COPYING_MS;
  const isOwnInput = inputs.some((file) => path.dirname(file) === path.join(project.root, project.buildFolder));
  const isProduct = record.products.includes(path.posix.join(project.buildFolder, 'configure'));
  if (isOwnInput && (!script || isProduct || inputs.some(isEdited))) {
    if ((await job.run(['autoreconf', '--force', '--install'], cwd)).code !== 0) return false;
  }
  if ((await job.run(argv, cwd)).code !== 0) return false;
  record.setups.configure = setup;
  return true;
}
