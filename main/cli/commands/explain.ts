import type { Command } from 'commander';
import { printJson } from '../frame';

export function explainCommand(program: Command): void {
  program
    .command('explain')
    .description('explain a note code or a CUDA name; with neither, list the codes')
    .argument('[name]')
    .option('--json', 'print one JSON object')
    .action(async (name: string | undefined, { json }: { json?: boolean }) => {
      const { explain } = await import('../../report/explain');
      const text = await explain(name);
      if (json) printJson({ name, text });
      else process.stdout.write(`${text}\n`);
    });
}
