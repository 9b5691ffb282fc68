import { beforeEach, expect, test } from 'vitest';
import { build } from '../../main/build/build';
import { folderWith, portAndBuild, recorder } from '../support/jobs';
import { withEnvironment } from '../support/machine';

beforeEach(() => withEnvironment({ CMAKE_BUILD_PARALLEL_LEVEL: '2' }));

const MAIN = '#include "table.h"\nint main(void) { return 0; }';
const built = (files) => build({ folder: folderWith({ 'main.c': MAIN, ...files }) }, recorder());

test('a Makefile that works only in order is built in order', async () => {
  // The header comes only once the compiler has looked for it.
  const Makefile = `all: table.h app
table.h:
\tuntil [ -e tried ]; do sleep 0.1; done; touch $@
app:
\t$(CC) main.c -o $@ || { touch tried; exit 1; }
`;
  expect(await built({ Makefile })).toMatchObject({ ok: true, programs: ['app'] });
});

test('half a file from a failed recipe does not hide its error', async () => {
  const Makefile = 'app: table.h\n\t$(CC) main.c -o $@\ntable.h:\n\tcat values.txt >$@\n';
  expect((await built({ Makefile })).problem).toContain('values.txt');
});

test('an error that the second attempt does not reach is still reported', async () => {
  const files = { Makefile: 'all: main.o wrong.o\n', 'wrong.c': 'int f(void) { return absent; }' };
  const errors = (await built(files)).diagnostics.filter(({ severity }) => severity === 'error');
  expect(errors.map(({ file }) => file)).toEqual(['wrong.c', 'main.c']);
});

test("a wildcard in a folder with no ported file does not pass for the port's build", async () => {
  const source = folderWith({
    Makefile: 'cpu-app:\n\t$(CC) cpu/*.c -o $@\ngpu-app:\n\t$(CC) -fopenacc gpu/*.c -o $@\n',
    'cpu/main.c': 'int main(void) { return 0; }',
    'gpu/main.c':
      'int main(void) {\n  int a[4];\n#pragma acc parallel loop\n  for (int i = 0; i < 4; i++) a[i] = i;\n}',
  });
  const { problem, port } = await portAndBuild(source, 'openmp');
  expect(problem).toContain('compiled no ported file');
  expect((await build({ folder: port.directory, target: 'gpu-app' }, recorder())).ok).toBe(true);
});
