import type { Command } from 'commander';
import type { JobEvent } from '../../jobs/context';
import { commandContext, printJson } from '../frame';
import { oneFolder, type RunFlags, withRunOptions } from '../job-options';

export function runCommand(program: Command): void {
  withRunOptions(program.command('run'))
    .description("build if need be, and run; standard output and the exit code are the program's")
    .usage('[options] <port> [-- args...]')
    .argument('<port...>')
    .action(async (operands: string[], { D: defines, json, ...flags }: RunFlags) => {
      const { run } = await import('../../build/run');
      const context = commandContext();
      const printed: Uint8Array[] = [];
      const output = (event: JobEvent): void => {
        if (event.kind !== 'stdout') context.output(event);
        else if (json) printed.push(event.data);
        else process.stdout.write(event.data);
      };
      const result = await run({ ...flags, ...oneFolder(operands), defines }, { ...context, output }, 'inherit');
      if (json) printJson({ ...result, stdout: Buffer.concat(printed).toString() });
      const problem = result.build.problem ?? result.outcome?.problem;
      if (problem) console.error(`portwright: ${problem}`);
      process.exitCode = result.outcome?.exitCode ?? 1;
    });
}
