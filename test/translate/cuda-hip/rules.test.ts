import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { HIP_RULES } from '../../../main/translate/cuda-hip';
import { portTexts, readSources } from './port-text';

/** The ported file without the lines that open it. */
const body = (text) =>
  portTexts({ 'a.cu': text })
    .files['a.cu'].replace(/^(?:#include .*\n)*/, '')
    .trim();
const inMain = (code) => body(`void f() { ${code} }`).slice('void f() { '.length, -' }'.length);

describe('names and calls', () => {
  test.each([
    ['cudaDeviceProp p; cudaMallocHost(&h, n);', 'hipDeviceProp_t p; hipHostMalloc(&h, n);'],
    ['if (!p.deviceOverlap) return;', 'if (!p.concurrentKernels) return;'],
    ['::cudaFree(p);', '::hipFree(p);'],
    ['cudaMemcpyFromSymbol(h, ns::table, n);', 'hipMemcpyFromSymbol(h, HIP_SYMBOL(ns::table), n);'],
    ['const void *s; cudaMemcpyToSymbol(s, h, n);', 'const void *s; hipMemcpyToSymbol(s, h, n);'],
    ['cudaGraphInstantiate(&e, g, 0);', 'hipGraphInstantiateWithFlags(&e, g, 0);'],
    ['cudaGraphInstantiate(&e, g, 0, 0, 0);', 'hipGraphInstantiate(&e, g, 0, 0, 0);'],
    ['cudaMallocPitch(list + 1, &p, w, h);', 'hipMallocPitch((void **)(list + 1), &p, w, h);'],
    ['cudaMallocPitch((void **)&d, &p, w, h);', 'hipMallocPitch((void **)&d, &p, w, h);'],
    [
      'CUresult r = cuMemAlloc(&d, n); r == CUDA_SUCCESS;',
      'hipError_t r = hipMalloc((void **)&d, n); r == hipSuccess;',
    ],
    ['cublasSgemm_v2(h, CUBLAS_OP_N);', 'hipblasSgemm(h, HIPBLAS_OP_N);'],
    ['cufftExecC2C(p, a, b, CUFFT_INVERSE);', 'hipfftExecC2C(p, a, b, HIPFFT_BACKWARD);'],
    ['curandState s; curand(&s);', 'hiprandState s; hiprand(&s);'],
    ['cusparseSpMV(h, CUDA_R_32F); cusolverDnCreate(&h);', 'hipsparseSpMV(h, HIP_R_32F); hipsolverDnCreate(&h);'],
    ['thrust::sort(thrust::cuda::par.on(s), a, b);', 'thrust::sort(thrust::hip::par.on(s), a, b);'],
    ['nvtxRangePush("x"); nvtxRangePop();', 'roctxRangePushA("x"); roctxRangePop();'],
    ['k << <a, b<c >> > (x); y = a << b >> c;', 'k <<<a, b<c >>> (x); y = a << b >> c;'],
  ])('%s', (given, wanted) => expect(inMain(given)).toBe(wanted));

  test.each([
    'puts("cudaMalloc"); /* cudaFree */',
    'int cudaFree = 1, warpSize = cudaFree; s.cudaMalloc = mine::cudaMemset + warpSize;',
    'float4 copy = {other}, full = {1, 2, 3, 4};',
    'struct { int deviceOverlap; } own; own.deviceOverlap = 1;',
    'cudaHelper(CURSOR, curandom, cuda);',
  ])('leaves %s', (code) => expect(inMain(code)).toBe(code));

  test("leaves a project's own types and template parameters", () => {
    const code =
      'struct cuComplex {}; cuComplex z;\ntemplate <int warpSize> struct A { int f() { return warpSize; } };';
    expect(body(code)).toBe(code);
  });

  test('renames a pasted prefix, and a wrapper macro along with its uses', () => {
    expect(body('#define API(x) cuda##x\n#define cudaFree(p) logged(cudaFree(p))\nint a = cudaFree(0);')).toBe(
      '#define API(x) hip##x\n#define hipFree(p) logged(hipFree(p))\nint a = hipFree(0);',
    );
  });

  test("the project's rules come first", () => {
    expect(portTexts({ 'a.h': 'int a = cudaFree(N);' }, { cudaFree: 'release', N: 'M' }).files['a.h']).toBe(
      'int a = release(M);',
    );
  });
});

describe('warps', () => {
  test("CUB's warp primitives are told 32 lanes", () => {
    const ported = body(`#include <cub/cub.cuh>
      using A = cub::WarpReduce<Pair<int>>; using B = cub::WarpScan<int, 8>; using C = cub::WarpLoad<int, 4>;
      int lane = cub::LaneId() + cub::LaneMaskLt() + CUB_PTX_WARP_THREADS;`);
    expect(ported).toContain('hipcub::WarpReduce<Pair<int>, 32>; using B = hipcub::WarpScan<int, 8>;');
    expect(ported).toContain('hipcub::WarpLoad<int, 4, hipcub::WARP_LOAD_DIRECT, 32>');
    expect(ported).toContain('pw::lane_id() + pw::lanemask_lt() + 32');
  });

  test("a project's conditional macro and the calls that it may not cover agree", () => {
    const ported = body('#ifdef NEW\n#define __shfl(v, l) __shfl_sync(~0u, v, l)\n#endif\nint a = __shfl(1, 0);');
    expect(ported).toBe(
      'using pw::shfl;\n#ifdef NEW\n#define shfl(v, l) pw::shfl_sync(~0u, v, l)\n#endif\nint a = shfl(1, 0);',
    );
  });

  test("HIP's own groups serve a program that needs no more", () => {
    const { files, added } = portTexts({
      'a.cu': '#include <cooperative_groups.h>\nnamespace cg = cooperative_groups;',
    });
    expect(files['a.cu']).toContain('<hip/hip_cooperative_groups.h>\nnamespace cg = cooperative_groups;');
    expect(added).toEqual([]);
  });

  test("a project's branch for HIP stays off and untouched", () => {
    const text = '#ifdef __HIPCC__\n#define LANES warpSize\n#else\n#define LANES 32\n#endif';
    expect(body(text)).toBe(text.replace('__HIPCC__', 'PW_OWN_HIP'));
    expect(portTexts({ 'a.cu': text }).notes).toMatchObject([{ code: 'hip-own-branch', line: 1 }]);
    expect(body('#if defined(__CUDACC__) || defined(__HIPCC__)\n#endif')).not.toContain('PW_OWN_HIP');
  });

  test('a program that is HIP already stays as it is', () => {
    const sources = { 'a.cu': '#include <hip/hip_runtime.h>\n#include "k.h"', 'k.h': 'int a = __shfl(warpSize, 0);' };
    expect(portTexts(sources).files).toEqual(sources);
  });
});

describe('includes', () => {
  const tree = {
    'src/a.cu': '// Licence\n\n// About f\nvoid f();\n#include "../k.cuh"\n#include "b.cu"\n',
    'src/b.cu': '#include <cuda.h>\n#include <cuda_runtime.h>\n#include <cublas_v2.h>\n',
    'src/host.cpp': '#include "../k.cuh"\n',
    'src/c.c': '#include <cuda_runtime.h>\n',
    'k.cuh': '#ifdef __CUDACC__\n__device__ int lanes() { return warpSize; }\n#endif\n',
  };

  test('each kind of unit opens with what it needs, and only used headers are copied', () => {
    const { files, added } = portTexts(tree);
    expect(files['src/a.cu']).toBe(
      '// Licence\n\n#include <hip/hip_runtime.h>\n#include "../portwright/warp.hpp"\n\n// About f\nvoid f();\n#include "../k.cuh"\n#include "b.cpp"\n',
    );
    expect(files['src/b.cu']).toBe('#include <hip/hip_runtime.h>\n#define HIPBLAS_V2\n#include <hipblas/hipblas.h>\n');
    expect(files['src/host.cpp']).toBe('#undef __HIPCC__\n#undef __HIP_DEVICE_COMPILE__\n#include "../k.cuh"\n');
    expect(files['src/c.c']).toBe('#include "../portwright/platform.hpp"\n#include <hip/hip_runtime_api.h>\n');
    expect(added).toEqual(['portwright/platform.hpp', 'portwright/warp.hpp']);
  });

  test('a file with a byte-order mark and CRLF gives the same port', () => {
    const windows = (text) => `\xef\xbb\xbf${text.replaceAll('\n', '\r\n')}`;
    const clean = portTexts(tree).files;
    const { files } = portTexts(Object.fromEntries(Object.entries(tree).map(([path, text]) => [path, windows(text)])));
    for (const path in tree) expect(files[path]).toBe(windows(clean[path]));
  });

  test('a file with no GPU code is not edited', () => {
    const text = '#include <cmath>\nint f(int warpSize) { register int a = max(1, 2); return sqrt(a); }';
    expect(portTexts({ 'a.cpp': text }).edits.size).toBe(0);
  });
});

test('any shuffle of real tokens gives ordered edits under known rules', () => {
  const words = Object.values(readSources(`${import.meta.dirname}/programs`)).flatMap((text) =>
    text.match(/\w+|\S|\n/g),
  );
  const run = fc
    .nat(words.length)
    .chain((from) => fc.nat(25).map((length) => words.slice(from, from + length).join(' ')));
  fc.assert(
    fc.property(fc.array(run, { maxLength: 12 }), (runs) => {
      let reached = 0;
      for (const { start, end, rule } of portTexts({ 'a.cu': runs.join('') }).edits.get('a.cu')) {
        expect(start >= reached && end >= start && rule in HIP_RULES).toBe(true);
        reached = end;
      }
    }),
    { seed: 7, numRuns: 1500 },
  );
});

test('a member template of a dependent type is marked as one', () => {
  const cast = 'template <class T> struct Cast { template <int N> static void apply(); static int size; };';
  expect(body(`${cast} template <class T> void f() { Cast<T>::apply<4>(); if (Cast<T>::size < 4) return; }`)).toContain(
    '{ Cast<T>::template apply<4>(); if (Cast<T>::size < 4) return; }',
  );
});
