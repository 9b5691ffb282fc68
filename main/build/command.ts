import path from 'node:path';
import { shell } from '../jobs/shell-text';
import type { BuildJob, Built } from './builder';

/** Builds with the shell command of a project's settings. */
export async function buildWithCommand(job: BuildJob, command: string): Promise<Built> {
  const cwd = path.posix.join(job.root, job.project.buildFolder);
  const variables = Object.entries({ ...(job.project.isPort ? job.recipe.variables : {}), ...job.defines });
  const result = await job.run(['env', ...variables.map((pair) => pair.join('=')), 'sh', '-c', command], cwd);
  // What a script compiles may show only in the file names that its programs and objects hold.
  const names = shell(
    `find . -type f \\( -perm -u+x -o -name '*.o' \\) -exec grep -aohE '[[:alnum:]_.+-]+\\.[cCfFh][[:alnum:]+]*' {} + | sort -u`,
  );
  const plan = async (): Promise<string> => `${command}\n${(await job.ask(names, job.root)).stdout}`;
  return { ok: result.code === 0, programs: [], plan, testFolder: cwd };
}
