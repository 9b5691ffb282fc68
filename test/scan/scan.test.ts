import { expect, test } from 'vitest';
import { reviewStates } from '../../main/app/worker/listing';
import { outlook, scan } from '../../main/scan';
import { cli } from '../support/cli';
import { folderWith } from '../support/jobs';
import { cudaText, ported } from '../support/ports';

const scanOf = (files, exclude?) => scan({ folder: folderWith(files), exclude });
const linesOf = (name, text) =>
  Object.fromEntries(
    Object.entries(scanOf({ [name]: text }).models).map(([model, { places }]) => [model, places[name]]),
  );

test.each([
  ['cuda', 'a.cpp', 'cudaMalloc(&p, 4);'],
  ['hip', 'a.cpp', 'hipMalloc(&p, 4);'],
  ['sycl', 'a.cpp', 'sycl::queue q;'],
  ['kokkos', 'a.cpp', 'Kokkos::fence();'],
  ['opencl', 'a.c', 'clFinish(q);'],
  ['openacc', 'a.c', '#define P _Pragma("acc kernels")'],
  ['openacc', 'A.F', 'C$ACC KERNELS'],
  ['openmp', 'a.f90', '!$omp parallel do'],
  ['openmp-offload', 'a.c', '#pragma omp target teams'],
  ['cuda-fortran', 'a.f90', 'real, device, allocatable :: a(:)'],
  ['pytorch', 'a.py', 'import os, torch'],
  ['tensorflow', 'a.py', 'import tensorflow as tf'],
])('%s in %s', (model, name, line) => {
  expect(linesOf(name, `\n${line}\n`)).toEqual({ [model]: [2] });
  expect(linesOf(name, `\uFEFF${line}\r\n`)).toEqual({ [model]: [1] });
});

test.each([
  ['a.cpp', '// cudaMalloc\n/* #pragma acc\nsycl::x */ puts("hipFree"); R"(\ncudaFree)"; int cudaish, current;'],
  ['a.f90', "! use cudafor\n!!$acc kernels\nprint *, '!$omp <<<'"],
  ['a.f', 'C     call cudaMalloc\n'],
  ['a.py', '# import torch\n"""\nimport torch\n"""'],
])('comments, strings and look-alikes in %s do not count', (name, text) => {
  expect(linesOf(name, text)).toEqual({});
});

test('a header may hold Fortran', () => {
  expect(linesOf('a.h', 'subroutine f(a)\n  real, device :: a\nend subroutine\n')).toEqual({ 'cuda-fortran': [2] });
});

test('lines are counted by folder and by guard', () => {
  const { folders, guards } = scanOf(
    {
      'gpu/a.h': '#ifndef A_H\n#define A_H\n#if defined(USE_CUDA)\ncudaFree(p);\n#else\nhipFree(p);\n#endif\n#endif\n',
      'b.F90': '#if ! defined(HOST) && defined(ACC)\n!$acc wait\n#endif\n',
      'old/c.cu': cudaText('one'),
    },
    ['old'],
  );
  expect(folders.map(({ folder, models }) => `${folder}: ${Object.keys(models)}`)).toEqual([
    '.: openacc',
    'gpu: cuda,hip',
  ]);
  expect(Object.fromEntries(guards.map(({ guard, places }) => [guard, places]))).toEqual({
    USE_CUDA: { 'gpu/a.h': [4] },
    '!USE_CUDA': { 'gpu/a.h': [6] },
    '!HOST && ACC': { 'b.F90': [2] },
  });
});

test('libraries, features, variants, options, tests and unread files are listed', () => {
  const found = scanOf({
    'blas.f90': "subroutine gemm() bind(C, name='cublasDgemm_v2')\n",
    'fft_cuda.c': '#include <cufft.h>\ncudaMemGetInfo(&a, &b); nvtxRangePop();\n',
    'fft_hip.c': 'hipMallocManaged(&a, 1);\n',
    'CMakeLists.txt': 'option(WITH_CUDA "" ON)\noption(WITH_DOCS "" ON)\n',
    'configure.ac': 'AC_ARG_ENABLE([gpu_aware], [])\n',
    'tests/gpu/t1.in': '',
    'tests/cpu/t1.in': '',
    'bad.c': '\0',
  });
  const names = (list) => list.map(({ name }) => name);
  expect(found.libraries).toMatchObject([
    {
      name: 'cuBLAS',
      places: { 'blas.f90': [1] },
      counterparts: { sycl: expect.stringContaining('oneMKL'), hip: 'hipBLAS' },
    },
    { name: 'cuFFT' },
  ]);
  expect(names(found.features)).toEqual(['Managed memory', 'Memory queries', 'NVTX markers']);
  expect(found.variants).toEqual([{ cuda: 'fft_cuda.c', hip: 'fft_hip.c' }]);
  expect(names(found.buildOptions)).toEqual(['--enable-gpu-aware', 'WITH_CUDA']);
  expect(found.testFolders).toEqual([{ folder: 'tests/gpu', files: 1 }]);
  expect(found.unread).toEqual([{ file: 'bad.c', problem: 'it is binary' }]);
});

test('the outlook counts what ports by itself, and puts blocked folders last', async () => {
  const folder = folderWith({
    'a/hard.cu': '__global__ void k() {}\n__global__ void outer() { k<<<1, 1>>>(); }\n',
    'b/easy.cu': cudaText('one'),
  });
  expect(await outlook({ folder }, 'sycl')).toMatchObject({
    files: 2,
    automatic: 1,
    blockers: [{ places: { 'a/hard.cu': [2] } }],
    order: [{ folder: 'b' }, { folder: 'a' }],
  });
});

test('the command line prints JSON or a chart, and names a missing folder', async () => {
  const folder = folderWith({ 'a.cu': cudaText('one') });
  expect((await cli(['scan', folder, '--json'])).json().models).toMatchObject({ cuda: { files: 1, lines: 5 } });
  expect((await cli(['scan', folder])).stdout).toMatch(/cuda +1 file +5 lines +#+/);
  expect(await cli(['scan', `${folder}/no`])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/does not exist/),
  });
});

const loopWith = (directive) =>
  `static int a[8];\nint main() {\n#pragma ${directive}\n  for (int i = 0; i < 8; i++) a[i] = 0;\n}\n`;
const TWO_PROGRAMS = {
  'a.cu': cudaText('one'),
  'b.cu': cudaText('two'),
  Makefile: 'all: a b\na: a.cu\n\tnvcc -o a a.cu\nb: b.cu\n\tnvcc -o b b.cu\n',
};

test.each([
  ['build files', 'sycl', TWO_PROGRAMS, {}, [3, 0]],
  ['one build target', 'hip', TWO_PROGRAMS, { buildTarget: 'a' }, [2, 0]],
  ['a file that stays as it is', 'hip', { ...TWO_PROGRAMS, 'b.cu': 'not\0text' }, {}, [2, 0]],
  ['a project rule', 'hip', { ...TWO_PROGRAMS, 'c.h': 'int mine;\n' }, { rules: { mine: 'ours' } }, [4, 0]],
  [
    'CPU loops and a generated build',
    'openmp',
    { 'acc.c': loopWith('acc parallel loop copy(a[0:8])'), 'sub/cpu.c': loopWith('omp parallel for') },
    {},
    [2, 1],
  ],
])('the outlook counts the files that a port changes, with %s', async (_, target, files, options, expected) => {
  const { source, open } = await ported(files, target, options);
  const { changed, added } = await outlook({ folder: source.folder, ...options }, target);
  const toReview = reviewStates(open()).filter(({ hunks }) => hunks > 0);
  expect([changed, added]).toEqual(expected);
  expect(changed + added).toBe(toReview.length);
});
