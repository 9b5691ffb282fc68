import type { Command } from 'commander';
import { printJson } from '../frame';

export function loopsCommand(program: Command): void {
  program
    .command('loops')
    .description('list the CPU OpenMP loops of a folder, and say which can be offloaded')
    .argument('<folder>', 'the source folder or file, or its port')
    .option('--json', 'print one JSON object')
    .action(async (folder: string, { json }: { json?: boolean }) => {
      const { listLoops } = await import('../../port/loops');
      const loops = await listLoops({ folder });
      if (json) return printJson({ loops });
      const lines = loops.map(({ id, line, reason, seconds }) => {
        const time = seconds === undefined ? '' : `, ${seconds.toPrecision(3)} s`;
        return `${id} (line ${line}${time}): ${reason ? `stays on the host: ${reason}` : 'can be offloaded'}`;
      });
      process.stdout.write(
        `${lines.join('\n') || `${folder} has no \`parallel for\` or \`parallel do\` loop outside programs that use a device already.`}\n`,
      );
    });
}
