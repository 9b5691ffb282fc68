import path from 'node:path';
import { openProject } from '../build/project';
import { preferOwnEnvironment } from '../build/python';
import { readSettings } from '../build/settings';
import { fill, workspaceRoot } from '../build/workspace';
import { UsageError, WorkError } from '../errors';
import type { JobContext } from '../jobs/context';
import type { Environment, Launch } from '../jobs/host';
import { quote, shell } from '../jobs/shell-text';
import { isUsable } from '../toolchains/discover';
import type { Toolchain } from '../toolchains/family';
import { Machine } from '../toolchains/machine';
import type { Model } from '../toolchains/types';

export interface ShellRequest {
  folder: string;
  toolchain?: string;
  host?: string;
  /** With no toolchain's environment, to find out why one fails. */
  plain?: boolean;
  /** The project's own Python environment is passed over, since looking at it runs the project's code. */
  untrusted?: boolean;
  /** On a cluster, open it on a compute node. */
  onDevices?: boolean;
  /** The value of TERM. */
  terminal?: string;
}

/** Each shell's way to run $1 after the user's own rc files. The lines of $1 mean the same to all three. */
const START = `case \${SHELL##*/} in
zsh)
  folder=$(mktemp -d) || exit
  echo 'ZDOTDIR=$_dot; [ -r $ZDOTDIR/.zshenv ] && . $ZDOTDIR/.zshenv; _dot=$ZDOTDIR ZDOTDIR=$_own' >"$folder/.zshenv"
  printf '%s\\n' 'ZDOTDIR=$_dot; rm -r $_own; unset _dot _own; [ -r $ZDOTDIR/.zshrc ] && . $ZDOTDIR/.zshrc' "$1" >"$folder/.zshrc"
  _dot=\${ZDOTDIR:-$HOME} _own=$folder ZDOTDIR=$folder exec "$SHELL" -i ;;
fish) exec "$SHELL" --init-command "$1" ;;
*) exec bash -c 'exec bash --rcfile <(printf "%s\\n" "[ -r ~/.bashrc ] && . ~/.bashrc" "$0") -i' "$1" ;;
esac`;

/** The library path is set outright, since what rc files add to it may be a second runtime. */
function afterRcFiles(env: Environment, bare: Environment): string {
  const names = new Set([...Object.keys(env).filter((name) => env[name] !== bare[name]), 'LD_LIBRARY_PATH', 'PATH']);
  return [...names]
    .map((name) => `export ${name}=${quote(env[name] ?? '')}${name === 'PATH' ? ':"$PATH"' : ''}`)
    .join('\n');
}

/** With no toolchain for the project the shell is a plain one, but a set-up that failed is never passed over. */
async function toolchainFor(machine: Machine, model: Model, id?: string): Promise<Toolchain | undefined> {
  const all = id ? [await machine.toolchain(id)] : await machine.toolchains(model);
  const found = all.find((one) => one && isUsable(one)) ?? all[0];
  if (id && !found) throw new UsageError(`There is no toolchain "${id}". \`portwright doctor\` lists them.`);
  if (found && !isUsable(found)) throw new WorkError(found.problem);
  return found;
}

/** How to start the user's shell in a project, with a toolchain's environment applied after their rc files. */
export async function shellLaunch(request: ShellRequest, context: JobContext): Promise<Launch> {
  const project = await openProject(request.folder);
  const { port } = await readSettings(project.root);
  const machine = await Machine.open(request.host ?? port.host, context);
  if (!request.untrusted) preferOwnEnvironment(project, machine);
  const toolchain = request.plain
    ? undefined
    : await toolchainFor(machine, project.model, request.toolchain ?? port.toolchain);
  const root = workspaceRoot(project, machine.host);
  await fill(project, machine.host, root, context);
  const env = toolchain?.env ?? machine.bareEnvironment;
  return (toolchain?.host ?? machine.host).terminal({
    argv: shell(START, toolchain ? afterRcFiles(env, machine.bareEnvironment) : ''),
    cwd: path.posix.join(root, project.folder),
    mount: root,
    env: { ...env, TERM: request.terminal ?? 'xterm-256color' },
    onDevices: request.onDevices,
  });
}
