import { type Command, InvalidArgumentError, Option } from 'commander';
import { UsageError } from '../../errors';
import type { VerifyRequest } from '../../verify/types';
import { collect, commandContext, printJson } from '../frame';
import { type RunFlags, splitOperands, withRunOptions } from '../job-options';

type Flags = RunFlags &
  Pick<VerifyRequest, 'expect' | 'test' | 'against' | 'ignore' | 'pass' | 'originalHost'> & {
    everyDevice?: boolean;
    history?: boolean;
  };

function pattern(text: string): string {
  try {
    new RegExp(text);
  } catch {
    throw new InvalidArgumentError('Give a regular expression.');
  }
  if (text === '') throw new InvalidArgumentError('An empty pattern would match anything.');
  return text;
}

export function verifyCommand(program: Command): void {
  withRunOptions(program.command('verify'))
    .description("build and run a port, and compare its results with the original's")
    .usage('[options] <port...> [-- args...]')
    .argument('<port...>')
    .addOption(new Option('--expect <file>', 'compare with saved output').conflicts(['test', 'against']))
    .addOption(new Option('--test <command>', "use the project's own tests, such as ctest").conflicts('against'))
    .option('--against <folder>', 'compare with another implementation')
    .option('--pass <pattern>', 'what the program prints when its own check passes', pattern)
    .option('--ignore <pattern>', 'set aside the lines that match', (text, earlier?: string[]) =>
      collect(pattern(text), earlier),
    )
    .option('--original-host <host>', 'build and run the reference there')
    .addOption(new Option('--every-device', 'verify on each usable device').conflicts('device'))
    .option('--history', 'list past verdicts, and run nothing')
    .action(async (operands: string[], { D: defines, json, everyDevice = false, history, ...flags }: Flags) => {
      const { folders, args } = splitOperands(operands);
      if (folders.length === 0) throw new UsageError('Give a port before `--`.');
      const { batchText, historyText, verdictText } = await import('../verdict-text');
      if (history) {
        const { readHistory } = await import('../../verify/history');
        const entries = (await Promise.all(folders.map(readHistory))).flat();
        return json ? printJson({ history: entries }) : console.log(historyText(entries));
      }
      const { verifyBatch } = await import('../../verify/every-device');
      const requests = folders.map((folder) => ({ ...flags, folder, defines, args }));
      const results = await verifyBatch(requests, everyDevice, commandContext());
      const worst = results.find(({ verdict }) => verdict !== 'matches');
      const isBatch = everyDevice || folders.length > 1;
      if (json) printJson(isBatch ? { verdict: worst?.verdict ?? 'matches', results } : results[0]);
      else console.log(isBatch ? batchText(results) : verdictText(results[0]));
      if (worst) process.exitCode = 1;
    });
}
