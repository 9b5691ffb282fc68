import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Compiled } from '../build/compile';
import type { NamedRun } from '../build/settings-schema';
import { type JobContext, SILENT } from '../jobs/context';
import { ask, demand } from '../jobs/execute';
import { digest } from '../jobs/files';
import { cachePath } from '../jobs/folders';
import { mirror } from '../jobs/mirror';
import { shell } from '../jobs/shell-text';
import { resourcePath } from '../resources';
import { ahead } from '../toolchains/search-paths';
import { type Measurement, runWatched } from './measure';
import { placesOf } from './places';
import { parseRecording } from './record';
import { tabulate } from './rows';

const LIBRARY = 'libportwright-profiler.so';
const COMPILE = `[ -f ${LIBRARY} ] || {
  c++ -std=c++17 -O1 -shared -fPIC -idirafter "$1/include" -idirafter "$1/include/sycl" profiler.cpp -o $$.so -ldl &&
    mv $$.so ${LIBRARY}
}`;

/** Compiles resources/profiler on the toolchain's host, once, and gives the folder that holds the library. */
async function libraryFolder({ host, choice: { toolchain } }: Compiled, prefix: string): Promise<string> {
  const source = resourcePath('profiler');
  const files = readdirSync(source);
  const version = digest([
    files.map((file) => readFileSync(path.join(source, file), 'latin1')),
    prefix,
    toolchain.source,
  ]);
  const cwd = `${host.copies ?? cachePath()}/profiler/${version}-${toolchain.version}`;
  await mirror(source, files, host, cwd, SILENT);
  await demand(toolchain.host, 'compile the profiler', { argv: shell(COMPILE, prefix), cwd, env: toolchain.env });
  return cwd;
}

/** Times each kernel, copy and parallel region through a preloaded library. A program holds no trace of it. */
export async function measureBuiltIn(compiled: Compiled, run: NamedRun, context: JobContext): Promise<Measurement> {
  const prefix = path.posix.resolve(compiled.choice.toolchain.compiler, '../..');
  const folder = await libraryFolder(compiled, prefix);
  const runtime = compiled.project.model === 'cuda' ? [`${prefix}/lib64`] : [];
  const { seconds, results } = await runWatched(compiled, run, context, ({ env = {} }, into) => ({
    // LD_PRELOAD cannot hold a path with a space.
    env: {
      ...env,
      ...ahead(env, 'LD_LIBRARY_PATH', folder, ...runtime),
      ...ahead(env, 'LD_PRELOAD', LIBRARY),
      PORTWRIGHT_PROFILE: into,
    },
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
