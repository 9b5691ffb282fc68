import { expect, test } from 'vitest';
import { notesOf, ported } from './port-text';

test.each([
  ['sycl-grid-barrier', '__global__ void k() { auto grid = cooperative_groups::this_grid();\ngrid.sync(); }'],
  ['sycl-device-launch', '__global__ void a() {}\n__global__ void b() { a<<<1, 1>>>(); }'],
  ['sycl-virtual', 'struct Shape {\n__device__ virtual float area(); };'],
  ['sycl-recursion', '__device__ int f(int n) {\nreturn n ? f(n - 1) : 0; }'],
  ['sycl-driver-api', 'void f() {\ncuModuleLoad(&m, "a"); }'],
  ['sycl-unknown-api', 'void f() {\ncudaIpcGetMemHandle(&h, p); }'],
  ['sycl-function-pointer', '__device__ int f() { return 1; }\n__device__ int (*chosen)() = f;'],
  ['sycl-ptx', '__global__ void k() {\nasm volatile("wgmma.fence.sync.aligned;"); }'],
  ['sycl-unknown-api', '__device__ void f();\n#define GPU(name) cuda##name'],
  ['sycl-spin-lock', '__global__ void k(int *lock) {\nwhile (atomicCAS(lock, 0, 1) != 0); }'],
])('%s is noted at its line', (code, source) => expect(notesOf(source)).toEqual([`2: ${code}`]));

test('a return that cannot be rewritten stops the build', () => {
  const source = '__device__ int f(int n) {\nif (threadIdx.x > n) return 0;\n__syncthreads(); return 1; }';
  expect(notesOf(source)).toEqual(['2: sycl-early-return']);
  expect(ported(source)).toMatch(/^#error .*sycl-early-return/m);
});

test('a pure virtual function is a blocker only where a class derives from it', () => {
  const base = 'template <class T> struct Cells {\nvirtual __device__ T &first() = 0; };';
  expect(notesOf(base)).toEqual([]);
  expect(notesOf(`${base} struct Ints : Cells<int> {};`)).toEqual(['2: sycl-virtual']);
});

test('code that is never compiled gets no note', () => {
  expect(notesOf('void f() {\n#if 0\ncuInit(0);\n#endif\n#if CUDART_VERSION < 4000\ncuInit(0);\n#endif\n}')).toEqual(
    [],
  );
});

test('waiting on a volatile device variable gets a note, and a loop that does the work itself does not', () => {
  const loop = (body) => `__device__ volatile int arrived;\n__global__ void k(int n) { while (arrived < n) ${body} }`;
  expect(notesOf(loop(';'))).toEqual(['2: sycl-spin-lock']);
  expect(notesOf(loop('arrived = arrived + 1;'))).toEqual([]);
});
