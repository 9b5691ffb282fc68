import { describe, expect, test } from 'vitest';
import { portTexts } from './port-text';

const notesOf = (text) => portTexts({ 'a.cu': text }).notes.map(({ code, line }) => `${code} ${line}`);
const kernel = (code) => `__global__ void k(int *p) { int t = threadIdx.x, lane = t % 32, warp = t / 32;\n${code}\n}`;

describe('code that needs independent scheduling', () => {
  test.each([
    'if (warp == 0) { f(); __syncthreads(); } else { __syncthreads(); g(); }',
    'if (t < 32) __syncthreads(); else __syncthreads();',
    'if (lane < 16) *p = __shfl_sync(FULL, 1, 16); else *p = __shfl_sync(FULL, 2, 0);',
    'if (threadIdx.x & 1) __syncwarp(); else __syncwarp();',
    'while (atomicCAS(p, 0, 1) != 0); f();',
    'if (lane == 0) while (atomicExch(p, 1)) {}',
    'int old; do { old = atomicCAS(p, FREE, TAKEN); } while (old);',
    '__shared__ volatile int ready; while (!ready) {}',
  ])('is stopped: %s', (code) => {
    const { files, notes } = portTexts({ 'a.cu': kernel(code) });
    expect(notes).toMatchObject([{ severity: 'blocker', code: 'hip-lockstep', line: 2 }]);
    expect(files['a.cu']).toMatch(/32;\n#error "Portwright hip-lockstep: [^"\n]+"\n\S/);
  });

  test.each([
    'if (blockIdx.x == 0) __syncthreads(); else __syncthreads();',
    'if (p[t] > 0) __syncthreads(); else __syncthreads();',
    'if (warp == 0) *p = __shfl_sync(FULL, 1, 0); else *p = __shfl_sync(FULL, 2, 0);',
    'if (lane < 16) *p = __shfl_sync(0xffff, 1, 0); else *p = __shfl_sync(0xffff0000, 2, 16);',
    'if (t == 0) while (atomicCAS(p, 0, 1) != 0);',
    'if (t != 0) return; while (atomicCAS(p, 0, 1) != 0);',
    'int old = *p, seen; do { seen = old; old = atomicCAS(p, seen, seen * 2); } while (old != seen);',
    'while (*(volatile int *)p == 0);',
    '#if 0\nwhile (atomicCAS(p, 0, 1));\n#endif',
  ])('is let through: %s', (code) => expect(notesOf(kernel(code))).toEqual([]));

  test("a lock's callers decide", () => {
    const lock = '__device__ void lock(int *p) { while (atomicCAS(p, 0, 1)); }\n';
    expect(notesOf(lock + kernel('if (t == 0) lock(p);'))).toEqual([]);
    expect(notesOf(`${lock + kernel('lock(p);')} void f() { k<<<9, 1>>>(0); }`)).toEqual([]);
    expect(notesOf(`${lock + kernel('lock(p);')} void f() { k<<<9, 64>>>(0); }`)).toEqual(['hip-lockstep 1']);
  });
});

test.each([
  ['void f() {\ncudaLaunchKernelEx(&c, k); }', 'hip-no-counterpart 2'],
  ['void f() { cublasLoggerConfigure(1); }', 'hip-no-counterpart 1'],
  ['#include <mma.h>', 'hip-library 1'],
  ['#include <cuda/atomic>', 'hip-library 1'],
  [kernel('child<<<1, 1>>>();'), 'hip-device-launch 2'],
  [`#include <cub/cub.cuh>\n${kernel('cub::WARP_BALLOT(1, ~0u);')}`, 'hip-warp-width 3'],
  [`#include <cooperative_groups.h>\n${kernel('cg::tiled_partition<64>(b);')}`, 'hip-no-counterpart 3'],
  ['void f() { cudaGraphUpload(g, s);\ncudaGraphUpload(g, s); }', 'hip-newer 1'],
  ['#include <curand_kernel.h>', 'hip-random 1'],
])('%s gets %s', (text, note) => expect(notesOf(text)).toEqual([note]));

test.each([
  '#if __CUDA_ARCH__ >= 900\n__device__ int f() { return __clusterSizeInBlocks(); }\n#endif',
  '#ifdef CUBLAS_API_H_\nint a = CUBLAS_STATUS_LICENSE_ERROR;\n#endif',
  '#define UNUSED() cudaLaunchKernelEx(0)',
  'int cudaGetKernel(); int a = cudaGetKernel();',
])('no note for %s', (text) => expect(notesOf(text)).toEqual([]));
