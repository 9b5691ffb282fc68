import { Readable } from 'node:stream';
import { WorkError } from '../errors';
import type { SlurmSettings } from './config-schema';
import { ask, lastWords } from './execute';
import { findPrograms, readHostFile } from './files';
import type { Command, Exit, Host, Streams } from './host';
import { changedFrom, shell } from './shell-text';
import { batchScript, CANCEL, COLLECT, FOLLOW, OF_THE_LOGIN, onNode, submitScript } from './slurm-scripts';
import { ConnectionError } from './ssh';

interface Task {
  folder: string;
  command: Command;
}

/** A launcher starts no more ranks than the job has tasks. The host's own options come later, and win. */
function tasksFor(tasks: Task[]): string[] {
  const ranks = Math.max(...tasks.map(({ command }) => command.ranks ?? 1));
  return ranks > 1 ? [`--ntasks=${ranks}`] : [];
}

/**
 * Sends commands that need devices through Slurm, and leaves the rest on the login node. A command with a key goes
 * through `sbatch` and outlives the connection; those that start together go out as one job array.
 */
export async function throughSlurm(login: Host, settings: SlurmSettings, jobsFolder: string): Promise<Host> {
  const { options = [], ...named } = settings;
  const resources = [...Object.entries(named).map(([name, value]) => `--${name}=${value}`), ...options];
  const inherited = await login.environment();
  const needed = /^(PATH|HOME|USER|LOGNAME|KRB5CCNAME|SLURM_(CONF\w*|JWT)|SBATCH_\w+)$/;
  const env = Object.fromEntries(Object.entries(inherited).filter(([name]) => needed.test(name)));
  if (!(await findPrograms(login, env, ['sbatch'])).size) {
    throw new WorkError(
      `${login.id} has no sbatch on PATH. Use a host with Slurm, or take "slurm" out of its settings.`,
    );
  }
  const asked = ['--job-name=portwright', ...resources];
  const rejected = (said: string): WorkError =>
    new WorkError(`Slurm rejected the job: ${said}\nCheck the account, partition and GPUs of host ${login.id}.`);
  const jobOf = async (folder: string): Promise<string | undefined> =>
    (await readHostFile(login, `${folder}/id`))?.toString().trim();

  let gathering: { tasks: Task[]; submitted: Promise<void> } | undefined;
  /** A task that has a job already, from before a disconnect, is left to it. */
  function submit(task: Task, streams: Streams): Promise<void> {
    const send = async (all: Task[]): Promise<void> => {
      await new Promise(setImmediate);
      gathering = undefined;
      const earlier = await Promise.all(all.map(({ folder }) => jobOf(folder)));
      for (const job of earlier) if (job) streams.note(`Attaching to Slurm job ${job} again`);
      const tasks = all.filter((_, index) => !earlier[index]);
      if (tasks.length === 0) return;
      const argv = shell(submitScript([...tasksFor(tasks), ...asked]), ...tasks.map(({ folder }) => folder));
      const result = await ask(login, { argv, env }, { input: Readable.from([batchScript(tasks)]) });
      if (result.code !== 0) throw rejected(lastWords(result));
      const array = tasks.length > 1 ? `, an array of ${tasks.length}` : '';
      streams.note(`Submitted Slurm job ${result.stdout.toString().trim()}${array}`);
    };
    const tasks = gathering?.tasks ?? [];
    tasks.push(task);
    gathering ??= { tasks, submitted: send(tasks) };
    return gathering.submitted;
  }

  async function batch(command: Command, streams: Streams): Promise<Exit> {
    streams.signal?.throwIfAborted();
    const folder = `${jobsFolder}/${command.key}`;
    await submit({ folder, command }, streams);
    try {
      await login.execute({ argv: shell(FOLLOW, folder), env }, { ...streams, input: undefined });
    } catch (error) {
      if (streams.signal?.aborted) await ask(login, { argv: shell(CANCEL, folder), env });
      if (!(error instanceof ConnectionError)) throw error;
      throw new ConnectionError(
        `The connection to ${login.id} dropped. The Slurm job goes on: give the same command again to attach to it.`,
      );
    }
    const [exit, ...said] = (await ask(login, { argv: shell(COLLECT, folder), env })).stdout.toString().split('\n');
    if (!exit || said.some((line) => /\*\*\* JOB .* CANCELLED/.test(line))) {
      throw new WorkError(`Slurm ended the job before the program had finished: ${said.join(' ').trim()}`);
    }
    const [code, start, end] = exit.split(' ').map(Number);
    return { code, seconds: end - start, timedOut: code !== 0 && end - start >= (command.timeLimit ?? Infinity) };
  }

  /** `srun` hands its own environment on, so what the login has anyway stays off its command line. */
  function throughSrun(command: Command, ...more: string[]): Command {
    const isKept = ([name, value]: [string, string]): boolean =>
      command.env?.[name] === value && !OF_THE_LOGIN.test(name);
    const outer = { ...Object.fromEntries(Object.entries(inherited).filter(isKept)), ...env };
    const line = onNode({ ...command, env: changedFrom(outer, command.env) });
    return { argv: ['srun', ...asked, ...more, ...shell(line)], env: outer };
  }

  async function interactive(command: Command, streams: Streams): Promise<Exit> {
    let said = '';
    const stderr = (data: Buffer): void => {
      said += data.toString();
      streams.stderr(data);
    };
    const exit = await login.execute(throughSrun(command, '--nodes=1', '--ntasks=1'), { ...streams, stderr });
    if (/^srun: (error|fatal): (?!.*task \d)/m.test(said) && exit.code !== 0) throw rejected(said.trim());
    return exit;
  }

  return {
    ...login,
    queue: { resources, holds: async (key) => Boolean(await jobOf(`${jobsFolder}/${key}`)) },
    execute: (command, streams) =>
      !command.onDevices ? login.execute(command, streams) : (command.key ? batch : interactive)(command, streams),
    terminal: (command) => login.terminal(command.onDevices ? throughSrun(command, '--pty') : command),
  };
}
