import type { Command } from 'commander';
import { commandContext, printJson } from '../frame';
import { type BuildFlags, withBuildOptions } from '../job-options';

export function buildCommand(program: Command): void {
  withBuildOptions(program.command('build'))
    .description('build a port, or a folder that needs no porting')
    .argument('<port>')
    .action(async (folder: string, { D: defines, json, ...flags }: BuildFlags) => {
      const { build } = await import('../../build/build');
      const result = await build({ ...flags, folder, defines }, commandContext());
      if (json) printJson(result);
      else if (result.ok) console.log(`Built ${result.programs.join(', ') || 'it'} in ${result.seconds.toFixed(1)} s.`);
      if (result.ok) return;
      console.error(`portwright: ${result.problem}`);
      process.exitCode = 1;
    });
}
