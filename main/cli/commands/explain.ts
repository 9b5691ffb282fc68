import type { Command } from 'commander';
import { printJson } from '../frame';

export function explainCommand(program: Command): void {
  program
    .command('explain')
    .description('explain a note code or a CUDA name; with neither, list the codes')
    .argument('[name]')
    .option('--markdown', 'print every note as a page of Markdown')
    .option('--json', 'print one JSON object')
    .action(async (name: string | undefined, { markdown, json }: { markdown?: boolean; json?: boolean }) => {
      const { explain, notesPage } = await import('../../report/explain');
      const text = await (markdown ? notesPage() : explain(name));
      if (json) printJson({ name, text });
      else process.stdout.write(`${text}\n`);
    });
}
