import type { Command } from 'commander';
import type { ShellRequest } from '../../doctor/shell';
import { commandContext, takeOverTerminal } from '../frame';

export function shellCommand(program: Command): void {
  program
    .command('shell')
    .description("open your shell in a project, with its toolchain's environment")
    .argument('[port]', 'the project', '.')
    .option('--toolchain <id>', 'a toolchain that `doctor` lists')
    .option('--host <host>', "open it in the project's copy on that host")
    .option('--on-devices', 'on a cluster, open it on a compute node')
    .action(async (folder: string, flags: Omit<ShellRequest, 'folder'>) => {
      const { shellLaunch } = await import('../../doctor/shell');
      await takeOverTerminal(await shellLaunch({ ...flags, folder, terminal: process.env.TERM }, commandContext()));
    });
}
