import type { Command } from 'commander';
import type { ShellRequest } from '../../doctor/shell';
import { commandContext } from '../frame';

export function shellCommand(program: Command): void {
  program
    .command('shell')
    .description("open your shell in a project, with its toolchain's environment")
    .argument('[port]', 'the project', '.')
    .option('--toolchain <id>', 'a toolchain that `doctor` lists')
    .option('--host <host>', "open it in the project's copy on that host")
    .option('--on-devices', 'on a cluster, open it on a compute node')
    .action(async (folder: string, flags: Omit<ShellRequest, 'folder'>) => {
      const [{ shellLaunch }, { spawnSync }] = await Promise.all([
        import('../../doctor/shell'),
        import('node:child_process'),
      ]);
      const { file, args, cwd, env } = await shellLaunch(
        { ...flags, folder, terminal: process.env.TERM },
        commandContext(),
      );
      process.exitCode = spawnSync(file, args, { cwd, env, stdio: 'inherit' }).status ?? 1;
    });
}
