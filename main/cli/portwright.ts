import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { UsageError, WorkError } from '../errors';
import { COMMANDS } from './commands';
import { printJson } from './frame';

const program = new Command('portwright')
  .description('Ports GPU code to other hardware and shows whether the result is right.')
  .version(version)
  .showHelpAfterError('Run with --help to see what this command takes.')
  .exitOverride();
for (const register of COMMANDS) register(program);

const wantsJson = process.argv.find((word) => word === '--json' || word === '--') === '--json';

// A reader that stops early, as `head` does, is not a failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  console.error(`portwright: The output could not be written: ${error.message}`);
  process.exit(1);
});

program.parseAsync().catch((error) => (process.exitCode = report(error)));

/** Says what went wrong, and gives the exit code. Faults of our own keep their stack trace. */
function report(error: NodeJS.ErrnoException): number {
  if (error instanceof CommanderError) {
    if (wantsJson && error.exitCode !== 0) printJson({ error: error.message });
    return error.exitCode === 0 ? 0 : 2;
  }
  const cancelled = error.name === 'AbortError';
  if (!cancelled && !(error instanceof WorkError) && !error.syscall) throw error;
  const message = cancelled ? 'Cancelled.' : error.message;
  console.error(`portwright: ${message}`);
  if (wantsJson) printJson({ error: message });
  return cancelled ? 130 : error instanceof UsageError ? 2 : 1;
}
