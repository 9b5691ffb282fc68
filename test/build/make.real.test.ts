import { beforeEach, describe, expect, test } from 'vitest';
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

describe('a port to OpenMP', () => {
  const LOOP = '#pragma acc parallel loop\n  for (int i = 0; i < 4; i++) a[i] = i;';

  test('does not build without its device code', async () => {
    const source = folderWith({
      Makefile: 'main: main.c\n\tnvc $(DEFINES) main.c -o $@\n',
      'main.c': `int main(void) {\n  int a[4];\n#ifdef GPU\n${LOOP}\n#endif\n}\n`,
    });
    const { problem, port } = await portAndBuild(source, 'openmp');
    expect(problem).toContain('no device code');
    expect((await build({ folder: port.directory, defines: { DEFINES: '-DGPU' } }, recorder())).ok).toBe(true);
  });

  test('builds what NVIDIA’s compiler takes, though no branch of the Makefile names a compiler', async () => {
    const source = folderWith({
      Makefile: 'ifdef pgi\nCC = nvc\nendif\nmain: main.c\n\t$(CC) -acc main.c -o $@\n',
      'main.c': `#include <math.h>\nint main(int n, char **words) {\n  int a[4];\n${LOOP}\n  return getpid() + erf(n) < 0;\n}\n`,
    });
    expect((await portAndBuild(source, 'openmp')).problem).toBeUndefined();
  });
});
