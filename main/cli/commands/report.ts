import { Option, type Command } from 'commander';
import type { ReportFormat } from '../../report';

export function reportCommand(program: Command): void {
  program
    .command('report')
    .description('write a port as an HTML page, as SARIF or as a patch')
    .argument('<port>')
    .addOption(new Option('--format <format>', 'what to write').choices(['html', 'sarif', 'patch']).default('html'))
    .option('--beside', 'for a patch: add the port as a folder beside the original, and change nothing')
    .option('--out <file>', 'write here, not to standard output')
    .action(
      async (folder: string, { format, beside, out }: { format: ReportFormat; beside?: boolean; out?: string }) => {
        const [{ openPort }, { report }, { writeAtomically }] = await Promise.all([
          import('../../port'),
          import('../../report'),
          import('../../port/files'),
        ]);
        const bytes = await report(openPort(folder), format, beside ? 'beside' : 'renames');
        if (out) writeAtomically(out, bytes.toString('latin1'), 'latin1');
        else process.stdout.write(bytes);
      },
    );
}
