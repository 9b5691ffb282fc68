import { spawn } from 'node:child_process';
import { homedir } from 'node:os';
import type { Writable } from 'node:stream';
import { guarded } from './guard';
import type { Environment, Host } from './host';
import { follow } from './process';
import { commandLine } from './shell-text';

function ownEnvironment(): Environment {
  // A job is no part of the Make or Electron run that may have started Portwright.
  const foreign = /^(MAKEFLAGS|MFLAGS|MAKELEVEL|ELECTRON_\w+|BASH_FUNC_.*)$/;
  return Object.fromEntries(Object.entries(process.env as Environment).filter(([name]) => !foreign.test(name)));
}

export const localHost: Host = {
  id: 'local',
  environment: async () => ownEnvironment(),

  async execute(command, streams) {
    streams.signal?.throwIfAborted();
    const input = typeof streams.input === 'object' ? 'pipe' : (streams.input ?? 'ignore');
    const line = commandLine({ ...command, env: undefined });
    const child = spawn('/bin/sh', ['-c', `${guarded(line)}exit $code`, 'portwright'], {
      env: command.env ?? ownEnvironment(),
      detached: true,
      stdio: [input, 'pipe', 'pipe', 'pipe'],
    });
    const lifeline = child.stdio[3] as Writable;
    return follow(child, command, streams, () => lifeline.end());
  },

  terminal: ({ argv: [file, ...args], cwd = homedir(), env = ownEnvironment() }) => ({ file, args, cwd, env }),
};
