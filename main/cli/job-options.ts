import { type Command, InvalidArgumentError } from 'commander';
import type { BuildRequest, RunRequest } from '../build/types';
import { UsageError } from '../errors';
import { collect } from './frame';

export type BuildFlags = Omit<BuildRequest, 'folder' | 'defines'> & { D?: Record<string, string>; json?: boolean };
export type RunFlags = BuildFlags & Omit<RunRequest, keyof BuildRequest | 'args'>;

function define(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^([A-Za-z_][\w.:-]*)=(.*)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Give it as NAME=VALUE.');
  return { ...earlier, [name]: value };
}

function seconds(text: string): number {
  if (!(Number(text) > 0 && Number.isFinite(Number(text)))) throw new InvalidArgumentError('Give a number of seconds.');
  return Number(text);
}

export function withBuildOptions(command: Command): Command {
  return command
    .option('--toolchain <id>', 'a toolchain that `doctor` lists')
    .option('--device <id>', 'a device that `doctor` lists, or `gpu`')
    .option('--arch <arch>', "an architecture other than the device's, such as sm_90")
    .option('--target <name>', 'a Make or CMake target')
    .option('-D <name=value>', 'a Make variable or a CMake cache variable', define)
    .option('--configure <option>', "an option for an autotools project's configure", collect)
    .option('--host <host>', 'a host of your config, a name that ssh knows, or `slurm`')
    .option('--json', 'print one JSON object');
}

export function withRunOptions(command: Command): Command {
  return withBuildOptions(command)
    .option('--run <name>', 'a named run of the settings')
    .option('--program <name>', 'which program, if the build makes several')
    .option('--launcher <command>', 'start it with this, such as "mpirun -n 2"')
    .option('--time-limit <seconds>', 'stop it after this long', seconds);
}

/** The program's own arguments are what follows `--`; Commander gives them as more operands. */
export function splitOperands(operands: string[]): { folders: string[]; args: string[] } {
  const dashes = process.argv.indexOf('--');
  const args = dashes < 0 ? [] : process.argv.slice(dashes + 1);
  return { folders: operands.slice(0, operands.length - args.length), args };
}

export function oneFolder(operands: string[]): { folder: string; args: string[] } {
  const { folders, args } = splitOperands(operands);
  if (folders.length !== 1) throw new UsageError("Give one folder, and put the program's arguments after `--`.");
  return { folder: folders[0], args };
}
