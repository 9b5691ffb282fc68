import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { portProject } from '../../main/port';
import { verifyOnEveryDevice } from '../../main/verify/every-device';
import { readHistory } from '../../main/verify/history';
import { verify } from '../../main/verify/verify';
import { folderWith, recorder } from '../support/jobs';
import { cProject, processesWith, snapshot, withEnvironment } from '../support/machine';

const against = (port: string, reference: string, settings?: object, files = {}) =>
  verify({ folder: cProject(port, settings, files), against: cProject(reference, undefined, files) }, recorder());
const withRun = (run: object) => ({ runs: [{ name: 'default', ...run }] });

// One build holds all the faults, and its argument plants one.
const MIRROR = `#include <cstdio>
#include <cstdlib>
#include <string>
__global__ void mirror(float *values, int offset, bool barrier, float scale) {
  __shared__ float tile[257];
  tile[threadIdx.x] = threadIdx.x / 3.0f;
  if (threadIdx.x == 0) tile[256] = 0;
  if (barrier) __syncthreads();
  values[threadIdx.x] = tile[255 - threadIdx.x + offset] * scale;
}
int main(int, char **argv) {
  const std::string fault = argv[1];
  float *values;
  cudaMallocManaged(&values, 256 * sizeof(float));
  const float scale = fault == "nan" ? nanf("") : fault == "rounding" ? 1.0000002f : 1;
  mirror<<<1, 256>>>(values, fault == "off-by-one", fault != "barrier", scale);
  cudaDeviceSynchronize();
  double sum = 0;
  for (int i = 0; i < 256; i++) sum += i * values[i];
  std::printf("weighted sum: %.6f\\n", sum);
  std::fflush(stdout);
  if (fault == "crash") std::abort();
  for (volatile bool hang = fault == "hang"; hang;) {}
}`;

test('faults planted in a SYCL port are caught, and rounding is not', async () => {
  const { directory: folder } = await portProject({
    source: folderWith({ 'mirror.cu': MIRROR }),
    target: 'sycl',
    out: `${folderWith()}/port`,
  });
  const onCpu = cProject(
    'double sum = 0; for (int i = 0; i < 256; i++) sum += i * (255 - i) / 3.0; printf("weighted sum: %.6f\\n", sum);',
  );
  const faults = {
    rounding: ['matches', /1 result line/],
    'off-by-one': ['differs', /expected 921173.333333, got/],
    barrier: ['differs', /line 1/],
    nan: ['differs', /NaN/],
    crash: ['failed', /SIGABRT/],
    hang: ['failed', /time limit/],
  };
  for (const [fault, [verdict, reason]] of Object.entries(faults)) {
    const request = { folder, against: onCpu, args: [fault, folder], timeLimit: fault === 'hang' ? 2 : undefined };
    expect(await verify(request, recorder()), fault).toMatchObject({ verdict, reason: expect.stringMatching(reason) });
  }
  expect(processesWith(`hang ${folder}`)).toEqual([]);
});

describe('never matches', () => {
  test.each([
    ['both crash', 'puts("sum: 1"); fflush(stdout); abort();', 'failed'],
    ['both print nothing', '', 'unchecked'],
    ['both print only a banner and a time', 'puts("Starting...\\nKernel time: 3.0 ms");', 'unchecked'],
    ['both say that they failed, and exit with 0', 'puts("sum: 1\\nTest FAILED");', 'unchecked'],
    ['both print their usage', 'puts("Usage: app SIZE 1");', 'unchecked'],
    ['both write an empty file', 'fopen("out.txt", "w");', 'unchecked'],
  ])('when %s', async (_, body, verdict) => {
    expect((await against(body, body)).verdict).toBe(verdict);
  });

  test('on an output file that neither run wrote', async () => {
    expect((await against('', '', undefined, { 'out.txt': 'sum: 1\n' })).verdict).toBe('unchecked');
  });

  test("on the output file of the port's last run", async () => {
    const writes = 'fputs("sum: 1\\n", fopen("out.txt", "w"));';
    const request = { folder: cProject(`if (argc == 1) ${writes}`), against: cProject(writes) };
    expect(await verify(request, recorder())).toMatchObject({ verdict: 'matches', compared: { files: ['out.txt'] } });
    expect((await verify({ ...request, args: ['lazy'] }, recorder())).reason).toMatch(/did not write this file/);
  });

  test('on a program that an edit has made old', async () => {
    const folder = cProject('#include "sum.h"\nprintf("sum: %d", SUM);', undefined, {
      'sum.h': '#define SUM 1',
      'expected.txt': 'sum: 1',
    });
    expect((await verify({ folder }, recorder())).verdict).toBe('matches');
    fs.writeFileSync(`${folder}/sum.h`, '#define SUM 2');
    expect((await verify({ folder }, recorder())).verdict).toBe('differs');
  });

  test('with no reference', async () => {
    const result = await verify({ folder: cProject('puts("sum: 1");') }, recorder());
    expect(result).toMatchObject({ verdict: 'unchecked', reason: expect.stringContaining('--expect') });
  });
});

test('pass and fail patterns judge a program that always exits with 0', async () => {
  const folder = cProject('puts(argv[1]);', withRun({ compare: { pass: 'agrees', fail: 'drift' } }));
  const verdicts = [];
  for (const said of ['agrees', 'agrees, with drift', 'ran'])
    verdicts.push((await verify({ folder, args: [said] }, recorder())).verdict);
  expect(verdicts).toEqual(['matches', 'failed', 'failed']);
});

test('binary files are compared byte for byte, or by a command', async () => {
  const [one, other] = [1, 2].map((last) => `fwrite("\\0a\\${last}", 1, 3, fopen("out.bin", "w"));`);
  expect((await against(one, other)).reason).toMatch(/out\.bin: the bytes differ at offset 2/);
  expect((await against(one, other, withRun({ compare: { binaryCommand: 'cmp -n 2' } }))).verdict).toBe('matches');
});

test.each([
  ['./app', 'matches'],
  ['./app wrong', 'failed'],
  ['true', 'unchecked'],
])("the project's own test command: %s", async (command, verdict) => {
  const folder = cProject('puts("3 tests ran"); return argc - 1;');
  expect((await verify({ folder, test: command }, recorder())).verdict).toBe(verdict);
});

test('the reference is built and run in a copy', async () => {
  const body = 'fputs("sum: 1", fopen("out.txt", "w"));';
  const reference = cProject(body);
  const before = snapshot(reference);
  expect((await verify({ folder: cProject(body), against: reference }, recorder())).verdict).toBe('matches');
  expect(snapshot(reference)).toEqual(before);
});

test('the history keeps verdicts, which are stale while the code or the saved output differs', async () => {
  const folder = cProject('puts("sum: 1");', undefined, { 'expected.txt': 'sum: 1' });
  const history = async () =>
    (await readHistory(folder)).map(({ verdict, stale }) => `${verdict}${stale ? ' stale' : ''}`);
  const code = fs.readFileSync(`${folder}/main.c`, 'utf8');
  await verify({ folder }, recorder());
  expect(await history()).toEqual(['matches']);
  fs.writeFileSync(`${folder}/main.c`, code.replace('sum: 1', 'sum: 2'));
  await verify({ folder }, recorder());
  expect(await history()).toEqual(['differs', 'matches stale']);
  fs.writeFileSync(`${folder}/main.c`, code);
  expect(await history()).toEqual(['differs stale', 'matches']);
  fs.writeFileSync(`${folder}/expected.txt`, 'sum: 3');
  expect(await history()).toEqual(['differs stale', 'matches stale']);
});

test('every usable device gets its own run and verdict', async () => {
  // Stand-ins list two Intel GPUs; the program says which one it was given.
  const tools = folderWith({
    icpx: `#!/bin/sh\n[ "$1" = --version ] && echo 'Intel(R) oneAPI DPC++/C++ Compiler 2025.0.0' || exec g++ "$@"`,
    'sycl-ls': `#!/bin/sh\nfor n in 0 1; do echo "[level_zero:gpu][level_zero:$n] Level-Zero, Intel(R) Arc $n 1.3 [1.3]"; done`,
  });
  withEnvironment({ PATH: `${tools}:/usr/bin:/bin` });
  const folder = cProject('printf("answer %s", getenv("ONEAPI_DEVICE_SELECTOR"));', undefined, {
    Makefile: 'app: main.c\n\tgcc main.c -o app\n',
    'expected.txt': 'answer level_zero:0',
  });
  const results = await verifyOnEveryDevice({ folder, toolchain: 'icpx' }, recorder());
  expect(results).toMatchObject([
    { device: 'intel:0', verdict: 'matches', seconds: expect.any(Number) },
    { device: 'intel:1', verdict: 'differs' },
  ]);
  expect(await readHistory(folder)).toHaveLength(2);
});

test('a timing that its wording does not give away differs, and the verdict says how to set it aside', async () => {
  const [folder, against] = ['0.5', '0.9'].map((time) => cProject(`puts("sum: 1\\nsweep avg: ${time}");`));
  expect((await verify({ folder, against }, recorder())).reason).toContain("--ignore 'sweep avg'");
  expect(await verify({ folder, against, ignore: ['sweep avg'] }, recorder())).toMatchObject({
    verdict: 'matches',
    setAside: [{ reason: 'pattern' }],
  });
});

test("with no reference, a program's own word counts only once the user asks for that", async () => {
  const folder = cProject('puts("Test passed");');
  expect(await verify({ folder }, recorder())).toMatchObject({
    verdict: 'unchecked',
    reason: expect.stringContaining('--pass passed'),
  });
  expect((await verify({ folder, pass: 'passed' }, recorder())).verdict).toBe('matches');
});
