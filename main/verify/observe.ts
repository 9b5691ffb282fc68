import path from 'node:path';
import type { Compiled } from '../build/compile';
import { chooseProgram, programCommand } from '../build/launch';
import type { NamedRun } from '../build/settings-schema';
import type { JobContext } from '../jobs/context';
import { type Finished, runJob } from '../jobs/execute';
import {
  type FileFacts,
  forFiles,
  type Listing,
  listFiles,
  readRecord,
  writeHostFile,
  writtenSince,
} from '../jobs/files';
import type { Host } from '../jobs/host';
import { languageOf } from '../translate/languages';
import { type Circumstances, matcher } from './lines';

/** A hang must end in a verdict, so a run that is verified always has a limit. */
export const DEFAULT_TIME_LIMIT = 300;

/** One run, and the files that it freshly wrote. */
export interface Observation extends Finished {
  host: Host;
  cwd: string;
  /** By path from the working directory. */
  written: Listing;
  circumstances: Circumstances;
}

interface RunRecord {
  /** The workspace before a queued run, for whoever attaches to it later. */
  before?: [string, FileFacts][];
  /** The stamps of the files that the last run created. */
  created?: [string, string][];
}

/** Does all that precedes a run, and gives the function that starts it, so that many can enter a queue together. */
export async function prepareRun(
  compiled: Compiled,
  run: NamedRun,
  context: JobContext,
): Promise<() => Promise<Observation>> {
  const { host, root, choice } = compiled;
  const program = chooseProgram(compiled, run.program);
  const command = await programCommand(compiled, run, program);
  command.timeLimit ??= DEFAULT_TIME_LIMIT;
  const recordFile = `${root}/.portwright/cache/run.json`;
  const record = (await readRecord<RunRecord>(host, recordFile)) ?? {};

  let before = new Map(record.before);
  if (!record.before || !(await host.queue?.holds(command.key!))) {
    before = await listFiles(host, root, context.signal);
    // A program may append to its last output, or read it back. What was changed since is the user's, and stays.
    const leftOver = (record.created ?? [])
      .filter(([file, stamp]) => before.get(file)?.stamp === stamp)
      .map(([file]) => file);
    await forFiles(host, root, ['rm', '-f'], leftOver);
    for (const file of leftOver) before.delete(file);
    if (host.queue) await writeHostFile(host, recordFile, JSON.stringify({ before: [...before] }));
  }

  return async () => {
    context.output({
      kind: 'step',
      text: `Running ${compiled.title} on ${choice.device!.name} (${choice.device!.id})`,
    });
    const finished = await runJob(choice.toolchain.host, command, context, {});
    const after = await listFiles(host, root, context.signal);
    const fresh = writtenSince(before, after);
    const created = fresh
      .filter((file) => !before.has(file) && !languageOf(file))
      .map((file) => [file, after.get(file)!.stamp]);
    await writeHostFile(host, recordFile, JSON.stringify({ created }));
    const ignored = matcher(run.compare?.ignoreFiles);
    const cwd = command.cwd!;
    const written = fresh.map((file) => [path.posix.relative(cwd, `${root}/${file}`), after.get(file)!] as const);
    const circumstances = {
      deviceName: choice.device!.name,
      program: path.posix.basename(program),
      root,
      args: run.args,
    };
    return { ...finished, host, cwd, written: new Map(written.filter(([file]) => !ignored(file))), circumstances };
  };
}
