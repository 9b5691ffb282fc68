import type { Readable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { WorkError } from '../errors';
import type { JobContext } from './context';
import type { Command, Exit, Host, Streams } from './host';
import { quote } from './shell-text';

/** How much of a job's output is kept for comparing or parsing. */
export const OUTPUT_LIMIT = 64 * 2 ** 20;

export interface Finished extends Exit {
  stdout: Buffer;
  stderr: Buffer;
  /** Standard output was longer than `OUTPUT_LIMIT`, so its end is missing. */
  truncated: boolean;
}

interface Options {
  signal?: AbortSignal;
  input?: Readable;
}

async function capture(host: Host, command: Command, streams: Partial<Streams>): Promise<Finished> {
  const kept = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
  const sizes = { stdout: 0, stderr: 0 };
  const keep = (name: 'stdout' | 'stderr') => (data: Buffer) => {
    if ((sizes[name] += data.length) <= OUTPUT_LIMIT) kept[name].push(data);
    streams[name]?.(data);
  };
  const exit = await host.execute(command, {
    note: () => {},
    ...streams,
    stdout: keep('stdout'),
    stderr: keep('stderr'),
  });
  const truncated = sizes.stdout > OUTPUT_LIMIT;
  return { ...exit, stdout: Buffer.concat(kept.stdout), stderr: Buffer.concat(kept.stderr), truncated };
}

/**
 * Runs a job in the user's sight: first its exact command, then its output. Only the user's own program
 * speaks as `stdout`, so that `portwright run` can leave that stream to it.
 */
export function runJob(
  host: Host,
  command: Command,
  { signal, output }: JobContext,
  program?: { input?: 'inherit' },
): Promise<Finished> {
  const text = quote(...command.argv) + (command.inputFile ? ` <${quote(command.inputFile)}` : '');
  output({ kind: 'command', text, cwd: command.cwd ?? '', host: host.id });
  return capture(host, command, {
    signal,
    input: program?.input,
    stdout: (data) => output({ kind: program ? 'stdout' : 'stderr', data }),
    stderr: (data) => output({ kind: 'stderr', data }),
    note: (text) => output({ kind: 'step', text }),
  });
}

/** Asks the host something, out of sight. The caller judges the exit code. */
export function ask(host: Host, command: Command, { signal, input }: Options = {}): Promise<Finished> {
  return capture(host, command, { signal, input });
}

/** Like `ask`, for a command that must succeed. `task` completes "Could not ...". */
export async function demand(host: Host, task: string, command: Command, options?: Options): Promise<Buffer> {
  const result = await ask(host, command, options);
  if (result.code === 0) return result.stdout;
  throw new WorkError(`Could not ${task}${host.id === 'local' ? '' : ` on ${host.id}`}: ${lastWords(result)}`);
}

/** The end of what a failed command said. */
export function lastWords(result: Finished, lines = 4): string {
  const [errors, output] = [result.stderr, result.stdout].map((bytes) => stripVTControlCharacters(`${bytes}`).trim());
  const said = errors || output;
  return said.split('\n').slice(-lines).join('\n') || (result.timedOut ? 'it hung' : `exit code ${result.code}`);
}
