import type { Command } from 'commander';

export function openCommand(program: Command): void {
  program
    .command('open', { isDefault: true })
    .description('open the workbench')
    .argument('[folder]', 'a source folder or a port; the last project by default')
    .action(async (folder?: string) => {
      const { openWindow } = await import('../open-window');
      process.exitCode = await openWindow(folder);
    });
}
