import type { Command } from 'commander';
import { portCommand } from './port';
import { samplesCommand } from './samples';

/**
 * One file a command, in the order of `--help`. A file only declares its options; its action loads the use case
 * with `await import()`, so that no command pays for another's code.
 */
export const COMMANDS: ((program: Command) => void)[] = [portCommand, samplesCommand];
