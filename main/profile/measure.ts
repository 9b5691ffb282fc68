import type { Compiled } from '../build/compile';
import { chooseProgram, programCommand } from '../build/launch';
import type { NamedRun } from '../build/settings-schema';
import { WorkError } from '../errors';
import type { JobContext } from '../jobs/context';
import { demand, runJob } from '../jobs/execute';
import type { Command } from '../jobs/host';
import { exitProblem } from '../jobs/process';
import { shell } from '../jobs/shell-text';
import type { Profile } from './types';

export type Measurement = Pick<Profile, 'seconds' | 'rows' | 'timeline' | 'report' | 'remarks'>;

/**
 * Runs the program as `watched` changes its command, and gives its wall time and the folder for the results, which
 * was empty before. It fails with a `WorkError` if the program does.
 */
export async function runWatched(
  compiled: Compiled,
  run: NamedRun,
  context: JobContext,
  watched: (command: Command, results: string) => Partial<Command>,
): Promise<{ seconds: number; results: string }> {
  const { host, root, title, choice } = compiled;
  const results = `${root}/.portwright/cache/profile`;
  const plain = await programCommand(compiled, run, chooseProgram(compiled, run.program));
  const command = { ...plain, ...watched(plain, results), key: `${plain.key}-profile` };
  await demand(host, `clear ${results}`, { argv: shell('rm -rf "$1" && mkdir -p "$1"', results) });
  context.output({ kind: 'step', text: `Profiling ${title} on ${choice.device!.name} (${choice.device!.id})` });
  const exit = await runJob(choice.toolchain.host, command, context, {});
  const problem = exitProblem(exit);
  if (problem) throw new WorkError(`The run ${problem}, so there is no profile.`);
  return { seconds: exit.seconds, results };
}
