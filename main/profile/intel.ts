import path from 'node:path';
import type { Compiled } from '../build/compile';
import type { NamedRun } from '../build/settings-schema';
import type { JobContext } from '../jobs/context';
import { demand } from '../jobs/execute';
import { writeHostFile } from '../jobs/files';
import { localHost } from '../jobs/local';
import { type Measurement, runWatched } from './measure';
import { definitionOf } from './places';
import { kernelIn } from './rows';
import type { ProfileRow } from './types';

const COLLECTIONS = {
  'vtune-offload': ['-collect', 'gpu-offload'],
  'vtune-hotspots': ['-collect', 'gpu-hotspots'],
  'advisor-roofline': ['--collect=roofline', '--profile-gpu'],
  'advisor-offload': ['--collect=offload'],
};
const TRANSFER = /^(zeCommandList|clEnqueue)/;

/** VTune's table of computing tasks. Tabs part its cells, since the names of kernels hold commas. */
export function parseVtune(text: string): ProfileRow[] {
  const lines = text.split(/\r?\n/).map((line) => line.split('\t').map((cell) => cell.replace(/^"|"$/g, '')));
  const top = lines.findIndex((cells) => cells.includes('Computing Task'));
  const [name, time, count] = [/^Computing Task$/, /Total Time/, /Instance Count/].map(
    (title) => lines[top]?.findIndex((cell) => title.test(cell)) ?? -1,
  );
  return lines
    .slice(top + 1)
    .filter((cells) => Number(cells[time]) > 0 && !cells[name].startsWith('['))
    .map((cells): ProfileRow => ({
      kind: TRANSFER.test(cells[name]) ? 'copy' : 'kernel',
      name: kernelIn(cells[name]) ?? cells[name],
      calls: Number(cells[count] ?? 1),
      seconds: Number(cells[time]),
    }))
    .sort((a, b) => b.seconds - a.seconds);
}

/** Runs the program under VTune or Advisor, whose path is `program`. */
export async function measureWithIntel(
  tool: keyof typeof COLLECTIONS,
  program: string,
  compiled: Compiled,
  run: NamedRun,
  context: JobContext,
): Promise<Measurement> {
  const { project, root, choice } = compiled;
  const isVtune = tool.startsWith('vtune');
  const where = (results: string): string[] =>
    isVtune ? ['-result-dir', `${results}/vtune`] : [`--project-dir=${results}`];
  const { seconds, results } = await runWatched(compiled, run, context, ({ argv }, into) => ({
    argv: [program, ...COLLECTIONS[tool], ...where(into), '--', ...argv],
  }));
  const { host, env } = choice.toolchain;
  const read = (...argv: string[]): Promise<Buffer> =>
    demand(host, 'make the report', { argv, env, cwd: root }, context);

  if (isVtune) {
    const format = ['-group-by=computing-task', '-format', 'csv', '-csv-delimiter', 'tab'];
    const tasks = parseVtune((await read(program, '-report', 'hotspots', ...format, ...where(results))).toString());
    const rows = tasks.map((row) => ({ ...row, definition: definitionOf(project, row.name) }));
    const remark = rows.length > 0 ? `The full result is in ${results}/vtune.` : 'VTune saw no work on an Intel GPU.';
    return { seconds, rows, timeline: [], remarks: [remark] };
  }
  const kind = tool === 'advisor-roofline' ? ['--report=roofline', '--gpu'] : ['--report=all'];
  await read(program, ...kind, ...where(results), `--report-output=${results}/report.html`);
  const report = path.join(project.root, '.portwright/cache', `${tool}.html`);
  await writeHostFile(localHost, report, await read('cat', `${results}/report.html`));
  return { seconds, rows: [], timeline: [], report, remarks: [] };
}
