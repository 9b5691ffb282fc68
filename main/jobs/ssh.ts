import { spawn, spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { WorkError } from '../errors';
import type { HostSettings } from './config-schema';
import { ask } from './execute';
import { digest } from './files';
import { cachePath } from './folders';
import { guarded } from './guard';
import type { Command, Environment, Exit, Host, Launch, Streams } from './host';
import { follow } from './process';
import { changedFrom, commandLine, parseEnvironment, quote, shell, withVariables } from './shell-text';

/** The connection failed or dropped, as opposed to a command that failed over it. */
export class ConnectionError extends WorkError {}

/** Parts a job's output from whatever the login's rc files print first. */
const START = '<portwright-start>';
/** `ssh` exits with 255 for its own failures, so a job that does says so. */
const OWN_255 = '<portwright-255>';
const HANG_UP_MS = 5000;

function afterMarker(pass: (data: Buffer) => void): (data: Buffer) => void {
  let head: Buffer | undefined = Buffer.alloc(0);
  return (data) => {
    if (!head) return pass(data);
    head = Buffer.concat([head, data]);
    const at = head.indexOf(START);
    if (at < 0) return;
    const rest = head.subarray(at + START.length);
    head = undefined;
    if (rest.length > 0) pass(rest);
  };
}

/** One connection serves all commands, so a password or a second factor is asked for once. */
function sshArguments({ ssh, sshOptions = [] }: HostSettings): string[] {
  const folder = process.env.XDG_RUNTIME_DIR ? path.join(process.env.XDG_RUNTIME_DIR, 'portwright') : cachePath();
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const socket = path.join(folder, `ssh-${digest([ssh, sshOptions]).slice(0, 8)}`);
  const options = ['ControlMaster=auto', `ControlPath="${socket}"`, 'ControlPersist=10m', 'ServerAliveInterval=15'];
  return [...sshOptions, ...options.flatMap((option) => ['-o', option])];
}

/** A front end that has no terminal for `ssh` to ask on turns its prompts off, and offers `signIn`. */
export const sshPrompts = { allowed: true };

const connected = new Map<string, HostSettings>();

function onTerminal(settings: HostSettings, remote: string): Launch {
  const args = [...sshArguments(settings), '-t', '--', settings.ssh ?? settings.id, remote];
  return { file: 'ssh', args, cwd: homedir(), env: process.env as Environment };
}

/** Opens the shared connection on a terminal, where the user can answer what `ssh` asks. */
export const signIn = (settings: HostSettings): Launch => onTerminal(settings, 'true');

/** Ends the shared connections that this process used, each as soon as no one else has a job on it. */
export function disconnectAll(): void {
  for (const [destination, settings] of connected) {
    spawnSync('ssh', [...sshArguments(settings), '-O', 'stop', '--', destination], { timeout: HANG_UP_MS });
  }
}

/** Reaches a host through the user's own `ssh`, with its config, keys and prompts. */
export async function connect(settings: HostSettings, signal?: AbortSignal): Promise<Host> {
  const { id, ssh: destination = id } = settings;
  const options = [...sshArguments(settings), ...(sshPrompts.allowed ? [] : ['-o', 'BatchMode=yes'])];
  connected.set(destination, settings);

  async function execute(command: Command, streams: Streams): Promise<Exit> {
    streams.signal?.throwIfAborted();
    const input = typeof streams.input === 'object' ? streams.input : undefined;
    const line = commandLine(command);
    // A job's script goes through standard input, which then stays open as its lifeline.
    const remote = input ? quote('/bin/sh', '-c', `printf %s '${START}'; ${line}`) : 'exec /bin/sh';
    const child = spawn('ssh', [...options, '-T', '--', destination, remote]);
    if (!input) {
      const ending = `[ $code = 255 ] && printf %s '${OWN_255}' >&4; exit $code`;
      child.stdin.write(`{ exec 3<&0 </dev/null; printf %s '${START}'\n${guarded(line)}${ending}; }\n`);
    }
    let said = '';
    const stderr = (data: Buffer): void => {
      said = (said + data.toString()).slice(-2000);
      streams.stderr(
        data.includes(OWN_255) ? Buffer.from(data.toString('latin1').replace(OWN_255, ''), 'latin1') : data,
      );
    };
    const stop = (): void => {
      if (input) child.kill();
      child.stdin.end();
      setTimeout(() => child.kill(), HANG_UP_MS).unref();
    };
    const exit = await follow(child, command, { ...streams, stdout: afterMarker(streams.stdout), stderr }, stop);
    if (exit.timedOut || (exit.code !== 255 && !child.signalCode) || said.includes(OWN_255)) return exit;
    const cause = said.trim().split('\n').at(-1)?.trim().replace(/\.$/, '') || 'it dropped';
    throw new ConnectionError(
      `The connection to ${id} failed: ${cause}. Check that \`ssh ${destination}\` works, and try again.`,
    );
  }

  let login: Environment = {};
  /** Starts from a login's own environment, and names only what differs. */
  function inLogin({ env = login, argv, ...command }: Command): string {
    const unset = Object.keys(login).flatMap((name) => (name in env ? [] : ['-u', name]));
    return commandLine({ ...command, argv: withVariables(changedFrom(login, env), argv, ...unset) });
  }
  const host: Host = {
    id,
    environment: async () => login,
    execute,
    terminal: (command) => onTerminal(settings, quote('bash', '-lc', inLogin(command))),
  };
  const { stdout } = await ask(host, { argv: shell(`exec bash -lc "printf '\\\\0'; exec env -0"`) }, { signal });
  login = parseEnvironment(stdout.subarray(stdout.indexOf(0)).toString());
  if (!login.HOME) throw new WorkError(`${id} gave no login environment. It needs bash and the GNU core utilities.`);
  return {
    ...host,
    copies: path.posix.resolve(login.HOME, (settings.folder ?? '.cache/portwright').replace(/^~\/?/, '')),
  };
}
