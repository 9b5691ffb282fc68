import type { Command } from 'commander';
import { quote } from '../../jobs/shell-text';
import type { SampleFilter } from '../../samples/types';
import { commandContext, printJson } from '../frame';

const FROM = ['--from <checkout>', 'a checkout of oneAPI-samples'] as const;
const say = (text: string): void => void process.stdout.write(`${text}\n`);
const load = (): Promise<typeof import('../../samples')> => import('../../samples');

export function samplesCommand(program: Command): void {
  const samples = program.command('samples').description('list samples, and make projects from them');
  samples
    .command('list', { isDefault: true })
    .description('list the bundled samples and those of oneAPI-samples')
    .argument('[words...]', 'words to search for')
    .option(...FROM)
    .option('--language <name>', 'only CUDA, SYCL, C++, C, Fortran or Python')
    .option('--device <kind>', 'only CPU or GPU')
    .option('--json', 'print one JSON object')
    .action(async (words: string[], flags: SampleFilter & { from?: string; json?: boolean }) => {
      const found = (await load()).listSamples(flags.from, { ...flags, search: words.join(' ') });
      if (flags.json) return printJson({ samples: found });
      for (const { id, name, languages, needs } of found) {
        say(`${id}\n    ${name} (${languages.join(', ')}${needs.length > 0 ? `; needs ${needs.join(', ')}` : ''})`);
      }
      say(found.length > 0 ? 'Next: portwright samples create SAMPLE FOLDER' : 'No sample matches.');
    });
  samples
    .command('show')
    .description("print a sample's README")
    .argument('<sample>')
    .option(...FROM)
    .action(async (id: string, { from }: { from?: string }) => {
      const { findSample, sampleReadme } = await load();
      say(sampleReadme(findSample(id, from)) || 'This sample has no README.');
    });
  samples
    .command('create')
    .description('copy a sample into a new folder')
    .argument('<sample>')
    .argument('<folder>')
    .option(...FROM)
    .action(async (id: string, folder: string, { from }: { from?: string }) => {
      say(`Created ${(await load()).createFromSample(id, folder, from)}`);
    });
  samples
    .command('new')
    .description('make a new SYCL project')
    .argument('<folder>')
    .action(async (folder: string) =>
      say(`Created ${(await load()).newSyclProject(folder)}\nNext: portwright run ${quote(folder)}`),
    );
  samples
    .command('clone')
    .description('download oneAPI-samples from GitHub into your data folder')
    .action(async () => say(`The samples are in ${await (await load()).cloneSamples(commandContext())}`));
}
