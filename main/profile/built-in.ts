import path from 'node:path';
import type { Compiled } from '../build/compile';
import type { NamedRun } from '../build/settings-schema';
import type { JobContext } from '../jobs/context';
import { ask } from '../jobs/execute';
import { shell } from '../jobs/shell-text';
import { preloader } from '../toolchains/preload';
import { ahead } from '../toolchains/search-paths';
import { type Measurement, runWatched } from './measure';
import { placesOf } from './places';
import { parseRecording } from './record';
import { tabulate } from './rows';

/** Times each kernel, copy and parallel region through a preloaded library. A program holds no trace of it. */
export async function measureBuiltIn(compiled: Compiled, run: NamedRun, context: JobContext): Promise<Measurement> {
  const { toolchain } = compiled.choice;
  const prefix = path.posix.resolve(toolchain.compiler, '../..');
  const headers = ['include', 'include/sycl'].flatMap((folder) => ['-idirafter', `${prefix}/${folder}`]);
  const preload = await preloader(compiled.host, toolchain, 'profiler', [
    'c++',
    '-std=c++17',
    ...headers,
    'profiler.cpp',
  ]);
  const runtime = compiled.project.model === 'cuda' ? [`${prefix}/lib64`] : [];
  const { seconds, results } = await runWatched(compiled, run, context, ({ env = {} }, into) => ({
    env: preload({ ...env, ...ahead(env, 'LD_LIBRARY_PATH', ...runtime), PORTWRIGHT_PROFILE: into }),
  }));
  const written = await ask(compiled.host, { argv: shell('cat record-*'), cwd: results }, context);
  const recording = parseRecording(written.stdout.toString());
  const { rows, timeline } = tabulate(compiled.project, recording, await placesOf(compiled, recording.sites));
  const calls = rows.reduce((sum, row) => sum + row.calls, 0);
  const remarks = [
    calls === 0 && 'No kernel, copy or parallel region was seen. SYCL programs need icpx 2025 or later for that.',
    calls > timeline.length && `The timeline shows the first ${timeline.length} of ${calls} calls; the table has all.`,
    recording.processes > 1 && `Times are summed over ${recording.processes} processes.`,
  ];
  return { seconds, rows, timeline, remarks: remarks.filter((remark) => remark !== false) };
}
