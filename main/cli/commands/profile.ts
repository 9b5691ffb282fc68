import { type Command, Option } from 'commander';
import { PROFILERS, type ProfileRequest } from '../../profile/types';
import { commandContext, printJson } from '../frame';
import { oneFolder, type RunFlags, withRunOptions } from '../job-options';

type Flags = RunFlags & Pick<ProfileRequest, 'tool' | 'originalHost'>;

export function profileCommand(program: Command): void {
  withRunOptions(program.command('profile'))
    .description('time each kernel and copy, beside the last run and the original')
    .usage('[options] <port> [-- args...]')
    .argument('<port...>')
    .addOption(new Option('--tool <tool>', 'the profiler').choices(PROFILERS))
    .option('--original-host <host>', 'build and run the original there')
    .action(async (operands: string[], { D: defines, json, ...flags }: Flags) => {
      const [{ profile }, { profileText }] = await Promise.all([
        import('../../profile/profile'),
        import('../profile-text'),
      ]);
      const result = await profile({ ...flags, ...oneFolder(operands), defines }, commandContext());
      if (json) printJson(result);
      else if (result.profile) console.log(profileText(result.profile));
      if (result.profile) return;
      console.error(`portwright: ${result.problem}`);
      process.exitCode = 1;
    });
}
