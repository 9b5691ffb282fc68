import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { text } from 'node:stream/consumers';

const PROGRAM = path.resolve(import.meta.dirname, '../../dist/cli/portwright.js');

/** Starts the built command line. `env` is laid over the test's own; `said()` is its standard error so far. */
export function startCli(args: string[], { env = {}, cwd = undefined, input = '', program = PROGRAM } = {}) {
  const child = spawn(process.execPath, [program, ...args], { cwd, env: { ...process.env, ...env } });
  child.stdin.end(input);
  let stderr = '';
  child.stderr.on('data', (data) => (stderr += data));
  const ended = Promise.all([text(child.stdout), once(child, 'close')]).then(([stdout, [code]]) => ({
    code,
    stdout,
    stderr,
    json: () => JSON.parse(stdout),
  }));
  return { child, ended, said: () => stderr };
}

export const cli = (args: string[], options = {}) => startCli(args, options).ended;
