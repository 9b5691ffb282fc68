import fs from 'node:fs';
import { expect, test } from 'vitest';
import { portProject } from '../../main/port';
import { debugLaunch } from '../../main/profile/debug';
import { profile } from '../../main/profile/profile';
import { lastProfile } from '../../main/profile/saved';
import { listTools } from '../../main/profile/tools';
import { resourcePath } from '../../main/resources';
import { cli } from '../support/cli';
import { folderWith, recorder } from '../support/jobs';
import { cProject, eventually, inTerminal, newUser, withEnvironment } from '../support/machine';
import { oneApiStandIn } from '../support/oneapi';

async function profiled(request) {
  const context = recorder();
  const result = await profile(request, context);
  expect(result.problem, context.log).toBeUndefined();
  return result.profile;
}

const lineAt = (folder, { file, line }) => fs.readFileSync(`${folder}/${file}`, 'utf8').split('\n')[line - 1];

test('each kernel and copy of a SYCL port is timed, placed in the source, and set beside the last run', async () => {
  const folder = `${folderWith()}/jacobi "port"`;
  await portProject({ source: resourcePath('samples/jacobi'), target: 'sycl', out: folder });
  const { rows, timeline, seconds } = await profiled({ folder });
  const sweep = rows.find(({ name }) => name === 'sweep');
  expect(sweep).toMatchObject({ kind: 'kernel', calls: 3500, lastSeconds: undefined });
  expect(lineAt(folder, sweep)).toContain('launch<sweep');
  expect(lineAt(folder, sweep.definition)).toContain('void sweep(');
  expect(sweep.seconds).toBeGreaterThan(0);
  expect(sweep.seconds).toBeLessThan(seconds);
  const copies = rows.filter(({ name }) => name === 'copy in relax');
  expect(copies.map((row) => /memcpy/.test(lineAt(folder, row)))).toEqual([true, true, true, true]);
  expect(copies.map(({ bytes }) => bytes)).toContain(7 * 4);
  expect(timeline).toHaveLength(rows.reduce((sum, { calls }) => sum + calls, 0));
  expect(rows[timeline[0].row].kind).toBe('copy');

  const again = await cli(['profile', folder]);
  expect(again.stdout).toMatch(
    new RegExp(`${(sweep.seconds * 1000).toFixed(3)} +3500 +kernel +sweep +src/jacobi.cpp:`),
  );
});

test('an OpenMP offload port is set beside its OpenACC original', async () => {
  const source = folderWith({
    'main.c': `#include <stdio.h>
static float values[1000];
__attribute__((noinline)) void grow(void) {
#pragma acc parallel loop copy(values)
  for (int i = 0; i < 1000; i++) values[i] += i;
}
int main(void) {
  for (int step = 0; step < 3; step++) grow();
  printf("%g\\n", values[999]);
}`,
  });
  const { directory: folder } = await portProject({ source, target: 'openmp', out: `${folderWith()}/port` });
  const { rows, original } = await profiled({ folder });
  expect(rows).toMatchObject([{ kind: 'kernel', name: 'grow', calls: 3, originalSeconds: original.rows[0].seconds }]);
  expect(lineAt(folder, rows[0])).toContain('omp target');
});

test("a CPU program's parallel loops are ranked, each at its directive", async () => {
  const folder = cProject(`#pragma omp parallel for num_threads(2)
for (int i = 0; i < 2; i++) usleep(1000);
#pragma omp parallel for schedule(dynamic) num_threads(2)
for (int i = 0; i < 2; i++) usleep(400000);`);
  await profiled({ folder, defines: { CFLAGS: '-fopenmp -O2' } });
  expect((await lastProfile(folder)).rows).toMatchObject([9, 7].map((line) => ({ kind: 'loop', line, calls: 1 })));
});

test('a program that crashes gives no profile', async () => {
  const result = await profile({ folder: cProject('raise(SIGSEGV);') }, recorder());
  expect(result).toMatchObject({ problem: expect.stringContaining('SIGSEGV') });
  expect(result.profile).toBeUndefined();
});

test('VTune and Advisor are shown as missing, with how to get them', async () => {
  withEnvironment(newUser());
  const folder = cProject('');
  const tools = await listTools({ folder }, recorder());
  expect(tools.filter(({ problem }) => !problem).map(({ id }) => id)).toEqual(['built-in', 'debugger']);
  await expect(profile({ folder, tool: 'advisor-roofline' }, recorder())).rejects.toThrow(/Advisor .* Base Toolkit/);
});

test("stand-ins for VTune and Advisor give VTune's table and Advisor's report", async () => {
  const runsProgram = 'while [ "$1" != -- ]; do shift; done; shift; exec "$@"';
  const table = [
    'Computing Task|Work Size:Global|Computing Task:Total Time|Computing Task:Instance Count',
    'zeCommandListAppendMemoryCopy||0.002|4',
    'pw::detail::kernel<call_of<&main>, (unsigned int)0>|64 x 64|0.5|10',
    '[Outside any task]||0.1|',
  ];
  const ONEAPI_ROOT = oneApiStandIn({
    'vtune/latest/bin64/vtune': `#!/bin/sh
      [ "$1 $2" = '-collect gpu-hotspots' ] && { ${runsProgram}; }
      [ "$1 $2 $3" = '-report hotspots -group-by=computing-task' ] && printf '%s\\n' '${table.join("' '")}' | tr '|' '\\t'`,
    'advisor/latest/bin64/advisor': `#!/bin/sh
      [ "$1 $2" = '--collect=roofline --profile-gpu' ] && { ${runsProgram}; }
      [ "$1 $2" = '--report=roofline --gpu' ] && echo '<h1>Roofline</h1>' >"\${4#--report-output=}"`,
  });
  withEnvironment({ ONEAPI_ROOT });
  const folder = cProject('');
  expect((await profiled({ folder, tool: 'vtune-hotspots' })).rows).toMatchObject([
    { kind: 'kernel', name: 'main', calls: 10, seconds: 0.5, definition: { file: 'main.c', line: 6 } },
    { kind: 'copy', calls: 4 },
  ]);
  const { report } = await profiled({ folder, tool: 'advisor-roofline' });
  expect(fs.readFileSync(report, 'utf8')).toContain('Roofline');
});

test('debug undoes optimisation, and gdb stops at a breakpoint', async () => {
  const folder = cProject('int unused = argc * 21;\nreturn 0;');
  const request = { folder, defines: { CFLAGS: '-O3' }, args: ['a $(b)'], breakpoints: ['main.c:8'], terminal: 'dumb' };
  const terminal = inTerminal(await debugLaunch(request, recorder()));
  await eventually(() => expect(terminal.shown).toMatch(/Breakpoint 1, main .* at main\.c:8/));
  terminal.write('printf "<%d %s>\\n", unused, argv[1]\r');
  await eventually(() => expect(terminal.shown).toContain('<42 a $(b)>'));
});
