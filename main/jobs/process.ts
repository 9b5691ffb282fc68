import type { ChildProcess } from 'node:child_process';
import { once, setMaxListeners } from 'node:events';
import { constants } from 'node:os';
import type { Command, Exit, Streams } from './host';

/** How long output may still arrive after an exit; only a daemon that left the job holds its pipes longer. */
const DRAIN_MS = 2000;

/** Follows a process of this machine to its end. `stop` is how to end it on a cancel or at its time limit. */
export async function follow(child: ChildProcess, command: Command, streams: Streams, stop: () => void): Promise<Exit> {
  const started = performance.now();
  let timedOut = false;
  const expire = (): void => {
    timedOut = true;
    stop();
  };
  let timer = command.timeLimit ? setTimeout(expire, Math.min(command.timeLimit * 1000, 2 ** 31 - 1)) : undefined;
  let seconds = 0;
  child.on('exit', () => {
    seconds = (performance.now() - started) / 1000;
    clearTimeout(timer);
    timer = setTimeout(() => setImmediate(() => child.stdio.forEach((pipe) => pipe?.destroy())), DRAIN_MS);
  });
  child.stdout?.on('data', streams.stdout);
  child.stderr?.on('data', streams.stderr);
  // A job may end without reading all of its input; its exit code tells the rest.
  child.stdin?.on('error', () => {});
  if (typeof streams.input === 'object') streams.input.pipe(child.stdin!);
  // One signal serves all the commands that discovery runs side by side.
  if (streams.signal) setMaxListeners(0, streams.signal);
  streams.signal?.addEventListener('abort', stop);
  try {
    const [code, signal] = (await once(child, 'close')) as [number | null, NodeJS.Signals];
    streams.signal?.throwIfAborted();
    return { code: code ?? 128 + constants.signals[signal], timedOut, seconds };
  } finally {
    clearTimeout(timer);
    streams.signal?.removeEventListener('abort', stop);
  }
}

/** A crash, a time-out or a failure in words; undefined for a clean exit. */
export function exitProblem({ code, timedOut, seconds }: Exit): string | undefined {
  if (timedOut) return `was stopped at its time limit, after ${Math.round(seconds)} s`;
  const signal = Object.entries(constants.signals).find(([, number]) => number === code - 128)?.[0];
  if (signal) return `was ended by ${signal} (exit code ${code})`;
  return code === 0 ? undefined : `exited with code ${code}`;
}
