import { compile } from '../build/compile';
import { chooseProgram, programCommand } from '../build/launch';
import { planRun } from '../build/run';
import { UsageError, WorkError } from '../errors';
import type { JobContext } from '../jobs/context';
import type { Launch } from '../jobs/host';
import { quote } from '../jobs/shell-text';
import { requireTool } from './tools';
import type { DebugRequest } from './types';

/** Builds with symbols, and gives the command that opens the toolchain's debugger on the program, for a terminal. */
export async function debugLaunch(request: DebugRequest, context: JobContext): Promise<Launch> {
  const { breakpoints = [], terminal = 'xterm-256color' } = request;
  if (breakpoints.some((place) => /[\r\n]/.test(place))) {
    throw new UsageError("Give each breakpoint on one line, as FILE:LINE or a function's name.");
  }
  const { named, plan } = await planRun(request, context);
  const { toolchain } = plan.choice;
  const debuggerPath = plan.project.system === 'python' ? undefined : await requireTool('debugger', toolchain);
  const compiled = await compile({ ...plan, purpose: 'debug' }, context);
  if (!compiled.result.ok) throw new WorkError(compiled.result.problem);

  const program = chooseProgram(compiled, named.program);
  const { argv, env, inputFile, ...command } = await programCommand(
    compiled,
    { ...named, launcher: undefined },
    program,
  );
  const [file, ...args] = argv;
  if (!debuggerPath) {
    const stops = [...breakpoints.map((place) => `break ${place}`), ...(breakpoints.length > 0 ? ['continue'] : [])];
    const pdb = [file, '-m', 'pdb', ...stops.flatMap((line) => ['-c', line]), ...args];
    return toolchain.host.terminal({ ...command, timeLimit: undefined, argv: pdb, env: { ...env, TERM: terminal } });
  }
  const commands = [
    // A kernel's code exists only once the runtime has compiled it.
    'set breakpoint pending on',
    `set args ${quote(...args)}${inputFile ? ` <${quote(inputFile)}` : ''}`,
    ...breakpoints.map((place) => `break ${place.replace(/^(.+)(:\d+)$/, '"$1"$2')}`),
    ...(breakpoints.length > 0 ? ['run'] : []),
  ];
  const ofIntel = debuggerPath.endsWith('gdb-oneapi') && { ZET_ENABLE_PROGRAM_DEBUGGING: '1' };
  return toolchain.host.terminal({
    ...command,
    timeLimit: undefined,
    argv: [debuggerPath, '--quiet', ...commands.flatMap((line) => ['-ex', line]), file],
    // The debugger starts the program through $SHELL, and the arguments are quoted for sh.
    env: { ...env, ...ofIntel, TERM: terminal, SHELL: '/bin/sh' },
  });
}
