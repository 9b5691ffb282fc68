import { Option, type Command } from 'commander';
import { UsageError } from '../../errors';
import { quote } from '../../jobs/shell-text';
import type { PortResult } from '../../port/types';
import { SYCL_DIALECTS, SYCL_MEMORIES, type SyclOptions, TARGETS, type Target } from '../../translate/types';
import { collect, commandContext, printJson } from '../frame';

interface Flags extends SyclOptions {
  to?: Target;
  out: string;
  with?: string;
  root?: string;
  I?: string[];
  exclude?: string[];
  target?: string;
  loop?: string[];
  rule?: string[];
  restore?: string[];
  json?: boolean;
}

const MOST_NOTES_SHOWN = 50;

function parseRule(rule: string): [string, string] {
  const equals = rule.indexOf('=');
  if (equals < 0) throw new UsageError(`--rule takes NAME=REPLACEMENT, not "${rule}".`);
  return [rule.slice(0, equals), rule.slice(equals + 1)];
}

function summary({ manifest, files, notes, conflicts }: PortResult, out: string, failed: boolean): string[] {
  const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;
  const ported = Object.values(manifest.files).filter(({ source, hunks }) => source && hunks).length;
  const merged = files.filter(({ change }) => change === 'merged').length;
  const tallies = (['blocker', 'check', 'tip'] as const).map((kind) =>
    count(notes.filter(({ severity }) => severity === kind).length, kind),
  );
  return [
    ...notes
      .slice(0, MOST_NOTES_SHOWN)
      .map((note) => `${note.file}:${note.line}: ${note.severity}: ${note.message} [${note.code}]`),
    ...(notes.length > MOST_NOTES_SHOWN
      ? [`${notes.length - MOST_NOTES_SHOWN} more notes are in "portwright report".`]
      : []),
    ...conflicts.map(({ file, message }) => `${file}: conflict: ${message}`),
    `Ported ${ported} of ${count(Object.keys(manifest.files).length, 'file')} into ${out}: ${tallies.join(', ')}.`,
    ...(merged > 0 ? [`Your edits were merged into ${count(merged, 'file')}.`] : []),
    failed
      ? `Next: settle the ${conflicts.length > 0 ? 'conflicts' : 'blockers'}, then build.`
      : `Next: portwright verify ${quote(out)}`,
  ];
}

export function portCommand(program: Command): void {
  program
    .command('port')
    .description('port a folder or a file, or port it again and keep your edits')
    .argument('[source]', 'the folder or file; when porting again, the same as before')
    .addOption(new Option('--to <target>', 'the programming model to port to').choices(TARGETS))
    .requiredOption('--out <port>', 'the folder of the port')
    .option('--with <engine>', 'an outside translator in place of the built-in one')
    .addOption(new Option('--dialect <dialect>', "SYCL with Intel's extensions, or without any").choices(SYCL_DIALECTS))
    .addOption(new Option('--memory <kind>', 'how a SYCL port holds device memory').choices(SYCL_MEMORIES))
    .option('--root <dir>', 'the folder that the port mirrors')
    .option('-I <dir>', 'look for headers here too', collect)
    .option('--exclude <path>', 'leave out a folder or file of the source', collect)
    .option('--target <name>', 'port only what this Make or CMake target is built from')
    .option('--loop <id>', 'offload only this CPU OpenMP loop; "safe" for all that can be', collect)
    .option('--rule <name=replacement>', 'add a project rule', collect)
    .option('--restore <path>', 'discard your edits to a file of the port', collect)
    .option('--json', 'print one JSON object')
    .action(async (source: string | undefined, flags: Flags) => {
      const { portProject } = await import('../../port/port-project');
      const result = await portProject(
        {
          source,
          target: flags.to,
          out: flags.out,
          engine: flags.with,
          dialect: flags.dialect,
          memory: flags.memory,
          root: flags.root,
          includeFolders: flags.I,
          exclude: flags.exclude,
          buildTarget: flags.target,
          loops: flags.loop?.includes('safe') ? 'safe' : flags.loop,
          rules: flags.rule && Object.fromEntries(flags.rule.map(parseRule)),
          restore: flags.restore,
        },
        flags.with ? commandContext() : undefined,
      );
      const { directory, manifest, files, notes, conflicts } = result;
      const failed = conflicts.length > 0 || notes.some(({ severity }) => severity === 'blocker');
      if (failed) process.exitCode = 1;
      const { root, folder, target, build } = manifest;
      if (flags.json) printJson({ port: directory, root, folder, target, build, files, notes, conflicts });
      else process.stdout.write(`${summary(result, flags.out, failed).join('\n')}\n`);
    });
}
