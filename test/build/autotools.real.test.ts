import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { build } from '../../main/build/build';
import { run } from '../../main/build/run';
import { portProject } from '../../main/port';
import { folderWith, recorder } from '../support/jobs';

const configureAc = (lines: string) => `AC_INIT([powers], [1.0])
AM_INIT_AUTOMAKE([foreign])
AC_PROG_CC
AC_ARG_ENABLE([cubes], [], [AC_DEFINE([CUBES], [1], [Cubes])])
${lines}
AC_CONFIG_HEADERS([config.h])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
`;

test('a released autotools project is ported and built through its own configure', async () => {
  const source = folderWith({
    'configure.ac': configureAc(`AC_ARG_WITH([cuda], [], [CUDA_DIR=$withval], [CUDA_DIR=/usr/local/cuda])
AC_PATH_PROG([NVCC], [nvcc], [nvcc], [$CUDA_DIR/bin:$PATH])
AC_SUBST([CUDA_LIBS], ["-L$CUDA_DIR/lib64 -lcudart"])`),
    'Makefile.am': `bin_PROGRAMS = powers
powers_SOURCES = main.c kernel.cu
powers_LDADD = $(CUDA_LIBS)
.cu.o:
\t$(NVCC) $(DEFAULT_INCLUDES) -c $< -o $@
`,
    'main.c': '#include <stdio.h>\nint power(int);\nint main(void) { int new = power(3); printf("%d", new); }',
    'kernel.cu': `#include "config.h"
__global__ void lift(int *value) { *value *= CUBES ? *value * *value : *value; }
extern "C" int power(int number) {
  int *value;
  cudaMallocManaged(&value, sizeof(int));
  *value = number;
  lift<<<1, 1>>>(value);
  cudaDeviceSynchronize();
  return *value;
}`,
  });
  execFileSync('autoreconf', ['--install'], { cwd: source, stdio: 'ignore' });
  const { directory: folder, notes } = await portProject({ source, target: 'sycl', out: `${folderWith()}/port` });
  expect(notes.map(({ code, line }) => `${code}:${line}`)).toEqual(['configure-gpu:5', 'configure-gpu:7']);

  const [first, second] = [recorder(), recorder()];
  const built = await build({ folder, configure: ['--enable-cubes'], defines: { CUDA_LIBS: '' } }, first);
  expect(built, first.log).toMatchObject({ ok: true, programs: ['powers'] });
  await run({ folder }, second);
  expect(second.stdout).toBe('27');
  expect(second.log).not.toMatch(/configure|kernel\.cpp/);
});

test('a checkout gets its configure made, and new options take effect', async () => {
  const folder = folderWith({
    'configure.ac': configureAc(''),
    'Makefile.am': 'bin_PROGRAMS = powers\npowers_SOURCES = main.c\n',
    'main.c': '#include "config.h"\nint main(void) {\n#ifdef CUBES\nreturn 3;\n#endif\nreturn 2;\n}',
  });
  const context = recorder();
  expect((await run({ folder }, context)).outcome?.exitCode, context.log).toBe(2);
  expect((await run({ folder, configure: ['--enable-cubes'] }, context)).outcome?.exitCode, context.log).toBe(3);
});

test('a configure that fails gives its own words', async () => {
  const folder = folderWith({
    configure: '#!/bin/sh\necho "configure: error: FFTW is required" >&2; exit 1',
    'main.c': '',
  });
  expect((await build({ folder }, recorder())).problem).toMatch(/^The build failed: FFTW is required/);
});
