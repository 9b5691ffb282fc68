import fs from 'node:fs';
import type { Command } from 'commander';
import { UsageError } from '../../errors';

export function openCommand(program: Command): void {
  program
    .command('open', { isDefault: true })
    .description('open the workbench')
    .argument('[folder]', 'a source folder or a port; the last project by default')
    .allowExcessArguments()
    .allowUnknownOption()
    .action(async (folder: string | undefined, _, { args }: Command) => {
      // As the default command, it also gets a mistyped one with its arguments.
      if (args.length > 1 || (folder !== undefined && !fs.existsSync(folder))) {
        const names = program.commands.map((command) => command.name()).join(', ');
        const cause = fs.existsSync(folder!)
          ? 'Give one folder to open'
          : `${folder} is neither a folder nor a command`;
        throw new UsageError(`${cause}. The commands are ${names}.`);
      }
      const { openWindow } = await import('../open-window');
      process.exitCode = await openWindow(folder);
    });
}
