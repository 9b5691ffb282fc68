import type { Command } from 'commander';
import type { DoctorReport } from '../../doctor/types';
import { commandContext, printJson, table } from '../frame';

const indented = (text: string, spaces: number): string => text.replace(/^/gm, ' '.repeat(spaces));

function reportText({ toolchains, devices, findings }: DoctorReport, isProven: boolean): string {
  const rows = table(
    toolchains.map(({ id, name, ready, origin }) => [
      ready ? (isProven ? 'ready' : 'found') : 'not ready',
      id,
      name,
      origin,
    ]),
  );
  return [
    'Toolchains',
    ...toolchains.flatMap(({ problem, details }, row) => [
      indented(rows[row], 2),
      ...[...details, ...(problem ? [problem] : [])].map((text) => indented(text, 6)),
    ]),
    '\nDevices',
    ...table(devices.map(({ id, name, arch = '' }) => [id, name, arch])).map((row) => indented(row, 2)),
    ...findings.map(({ problem, fix }) => `\n${problem}\n${indented(fix, 2)}`),
  ].join('\n');
}

export function doctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('list toolchains and devices, prove each toolchain with a tiny program, and explain what is wrong')
    .argument('[folder]', 'a project whose place is checked too')
    .option('--host <host>', 'examine another host')
    .option('--quick', 'only list; build and run nothing')
    .option('--json', 'print one JSON object')
    .action(
      async (folder: string | undefined, { host, quick, json }: { host?: string; quick?: boolean; json?: boolean }) => {
        const [{ doctor }, { survey }] = await Promise.all([
          import('../../doctor/doctor'),
          import('../../doctor/survey'),
        ]);
        const report = quick
          ? { ...(await survey({ host }, commandContext())), findings: [] }
          : await doctor({ host, folder }, commandContext());
        if (json) printJson(report);
        else console.log(reportText(report, !quick));
      },
    );
}
