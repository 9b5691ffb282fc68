import type { Command } from 'commander';
import { buildCommand } from './build';
import { debugCommand } from './debug';
import { doctorCommand } from './doctor';
import { explainCommand } from './explain';
import { loopsCommand } from './loops';
import { openCommand } from './open';
import { portCommand } from './port';
import { profileCommand } from './profile';
import { reportCommand } from './report';
import { runCommand } from './run';
import { samplesCommand } from './samples';
import { scanCommand } from './scan';
import { setupCommand } from './setup';
import { shellCommand } from './shell';
import { verifyCommand } from './verify';

/**
 * One file a command, in the order of `--help`. A file only declares its options; its action loads the use case
 * with `await import()`, so that no command pays for another's code.
 */
export const COMMANDS: ((program: Command) => void)[] = [
  openCommand,
  scanCommand,
  loopsCommand,
  portCommand,
  buildCommand,
  runCommand,
  verifyCommand,
  profileCommand,
  debugCommand,
  reportCommand,
  explainCommand,
  doctorCommand,
  setupCommand,
  shellCommand,
  samplesCommand,
];
