import { expect, test } from 'vitest';
import { run } from '../../main/build/run';
import { createFromSample, newSyclProject } from '../../main/samples';
import { verify } from '../../main/verify/verify';
import { folderWith, portAndVerify, recorder } from '../support/jobs';

// The other bundled samples are verified by the tests of the window, the command line and their translators.

const created = (id) => createFromSample(id, `${folderWith()}/sample`);

test('the CUDA matrix product ports and matches', async () => {
  const result = await portAndVerify(created('matrix-product'), 'sycl');
  expect(result.verdict, result.log).toBe('matches');
});

test('the SYCL matrix product matches as it is', async () => {
  const context = recorder();
  expect((await verify({ folder: created('sycl-matrix-product') }, context)).verdict, context.log).toBe('matches');
});

test('a new SYCL project builds and runs', async () => {
  const context = recorder();
  const { outcome } = await run({ folder: newSyclProject(`${folderWith()}/my project`) }, context);
  expect(outcome, context.log).toMatchObject({ exitCode: 0, program: expect.stringMatching(/my_project$/) });
});

test.each([
  ['oneMKL', 'icpx main.c -lmkl_sycl'],
  ['Intel MPI', 'mpiicpc main.c'],
])('a sample that needs %s says so', async (component, command) => {
  const checkout = folderWith({
    'needy/sample.json': '{"name": "Needy"}',
    'needy/Makefile': `all:\n\t${command}\n`,
    'needy/main.c': 'int main() {}\n',
  });
  const folder = createFromSample('needy', `${folderWith()}/sample`, checkout);
  expect((await run({ folder }, recorder())).build.problem).toContain(component);
});
