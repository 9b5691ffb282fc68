import type { Command } from 'commander';
import { buildCommand } from './build';
import { doctorCommand } from './doctor';
import { portCommand } from './port';
import { runCommand } from './run';
import { samplesCommand } from './samples';
import { setupCommand } from './setup';
import { shellCommand } from './shell';
import { verifyCommand } from './verify';

/**
 * One file a command, in the order of `--help`. A file only declares its options; its action loads the use case
 * with `await import()`, so that no command pays for another's code.
 */
export const COMMANDS: ((program: Command) => void)[] = [
  portCommand,
  buildCommand,
  runCommand,
  verifyCommand,
  doctorCommand,
  setupCommand,
  shellCommand,
  samplesCommand,
];
