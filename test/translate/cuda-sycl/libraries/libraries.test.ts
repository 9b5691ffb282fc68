import { expect, test } from 'vitest';
import { notesOf, ported, portTexts } from '../port-text';

test.each([
  ['cub/cub.cuh', 'using Sum = cub::BlockReduce<float, 64>;', 'using Sum = pw::group_reduce<float, 64>;'],
  ['cub/cub.cuh', 'using namespace cub; WarpScan<int> scan;', 'pw::sub_group_scan<int> scan;'],
  ['thrust/sort.h', 'void f() { thrust::sort(a, b, thrust::less<int>()); }', 'pw::dpl::sort(a, b, std::less<int>())'],
  ['cublas_v2.h', 'void f() { cublasDaxpy(h, n, &a, x, 1, y, 1); }', 'pw::blas_axpy<double>(h, n, &a, x, 1, y, 1)'],
  ['cufft.h', 'void f() { cufftPlan1d(&p, 8, CUFFT_R2C, 1); }', 'pw::fft_plan_1d(&p, 8, pw::fft_r2c, 1)'],
])('with %s, %s is ported', (header, code, wanted) => {
  const source = `#include <${header}>\n${code}`;
  expect(ported(source)).toContain(wanted);
  expect(notesOf(source)).toEqual([]);
});

test.each([
  ['cub/cub.cuh', 'cub::BlockHistogram<int, 64, 4, 16> h;', 'oneDPL'],
  ['thrust/sort.h', '__global__ void k() { thrust::sort(thrust::seq, a, b); }', 'oneDPL'],
  ['cublas_v2.h', 'void f() { cublasSgetrfBatched(h); }', 'oneMKL'],
])('with %s, %s is a blocker that names %s', (header, code, counterpart) => {
  const { notes } = portTexts({ 'a.cu': `#include <${header}>\n${code}` });
  expect(notes).toMatchObject([{ code: 'sycl-library', line: 2, message: expect.stringContaining(counterpart) }]);
});

test('another random sequence gets a note', () => {
  expect(notesOf('#include <curand_kernel.h>\n__global__ void k(curandState *s) { curand_uniform(s); }')).toEqual([
    '2: sycl-random-sequence',
  ]);
});

test("a program's own names stay where the library is not included", () => {
  expect(ported('void f() { skipahead(1); cub::Sum(); }')).toBe('void f() { skipahead(1); cub::Sum(); }');
});

test('block primitives need neither oneDPL nor oneMKL', () => {
  const { files } = portTexts({ 'a.cu': '#include <cub/cub.cuh>\n#include <cublas_v2.h>\ncub::BlockScan<int, 64> s;' });
  expect(Object.values(files).join('')).not.toContain('<oneapi/');
});

test.each([
  ['if (threadIdx.x < n)', ['4: sycl-partial-collective']],
  ['if (threadIdx.x >= n) return;', ['4: sycl-partial-collective']],
  ['if (blockIdx.x < n)', []],
])('a block primitive after %s has the notes %j', (guard, notes) => {
  const kernel = `__global__ void k(int n) {\n${guard}\nn = cub::BlockReduce<int, 64>().Sum(1); }`;
  expect(notesOf(`#include <cub/cub.cuh>\n${kernel}`)).toEqual(notes);
});
