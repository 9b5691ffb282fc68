import type { Command } from 'commander';
import { collect, commandContext, takeOverTerminal } from '../frame';
import { oneFolder, type RunFlags, withRunOptions } from '../job-options';

export function debugCommand(program: Command): void {
  withRunOptions(program.command('debug'))
    .description("build with symbols, and open the toolchain's debugger")
    .usage('[options] <port> [-- args...]')
    .argument('<port...>')
    .option('--break <place>', 'start the program, and stop at FILE:LINE or in a function', collect)
    .action(
      async (operands: string[], { D: defines, break: breakpoints, ...flags }: RunFlags & { break?: string[] }) => {
        const { debugLaunch } = await import('../../profile/debug');
        const request = { ...flags, ...oneFolder(operands), defines, breakpoints, terminal: process.env.TERM };
        await takeOverTerminal(await debugLaunch(request, commandContext()));
      },
    );
}
