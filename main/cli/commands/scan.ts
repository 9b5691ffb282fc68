import { Option, type Command } from 'commander';
import { TARGETS, type Target } from '../../translate/types';
import { collect, printJson } from '../frame';

export function scanCommand(program: Command): void {
  program
    .command('scan')
    .description('list the programming models, vendor libraries and GPU options in a source tree')
    .argument('<folder>')
    .option('--exclude <path>', 'leave out a folder or file', collect)
    .addOption(new Option('--to <target...>', 'also say what a port to each target would leave to do').choices(TARGETS))
    .option('--json', 'print one JSON object')
    .action(
      async (folder: string, { exclude, to = [], json }: { exclude?: string[]; to?: Target[]; json?: boolean }) => {
        const { outlook, scan } = await import('../../scan');
        const found = scan({ folder, exclude });
        const outlooks = await Promise.all(to.map((target) => outlook({ folder, exclude }, target)));
        if (json) printJson({ ...found, outlooks });
        else process.stdout.write((await import('../scan-text')).scanText(found, outlooks));
      },
    );
}
