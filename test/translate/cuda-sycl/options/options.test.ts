import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { translateCudaToSycl } from '../../../../main/translate/cuda-sycl';
import { resolveConditionals } from '../../../../main/translate/cuda-sycl/header-variants';
import { portTextsWith, readSources } from '../../../support/port-text';

const portWith = (sycl, sources) => portTextsWith((project) => translateCudaToSycl({ ...project, sycl }), sources);
const notesOf = ({ notes }) => notes.map(({ line, code }) => `${line}: ${code}`);
const standard = (text) => portWith({ dialect: 'standard' }, { 'a.cu': text });
const buffers = (text) => portWith({ memory: 'buffers' }, { 'a.cu': `__global__ void k(float *v) {}\n${text}` });

test('only conditionals on known macros are resolved', () => {
  const text = '#ifdef A\n1\n#if B\n2\n#else\n3\n#endif\n#else\n4\n#endif\n#if !defined(A)\n5\n#endif';
  expect(resolveConditionals(text, { A: true })).toBe('1\n#if B\n2\n#else\n3\n#endif');
  expect(resolveConditionals(text, { A: false })).toBe('4\n5');
});

describe('the standard dialect', () => {
  const EXTENSION = /\bext::|\bext_(?:oneapi|intel)|__nvvm|PW_STANDARD/;
  const WITH_WARPS = ['coop-group-tiles', 'inline-ptx', 'shuffle-narrow-width'];

  test.each(readdirSync('test/cases/cuda'))('%s has no extension, and a blocker only if it uses warps', (name) => {
    const { files, notes } = portWith({ dialect: 'standard' }, readSources(`test/cases/cuda/${name}`));
    expect(Object.keys(files).filter((file) => EXTENSION.test(files[file]))).toEqual([]);
    expect(notes.some(({ severity }) => severity === 'blocker')).toBe(WITH_WARPS.includes(name));
  });

  test('no header that it can use has an extension', () => {
    const headers = readdirSync('resources/sycl').filter((name) => !/^(?:sub_group|device_clock)\.hpp$/.test(name));
    const textOf = (name) =>
      resolveConditionals(readFileSync(`resources/sycl/${name}`, 'latin1'), { PW_STANDARD: true, __NVPTX__: false });
    expect(headers.filter((name) => EXTENSION.test(textOf(name)))).toEqual([]);
  });

  test('the default dialect gets none of its branches', () => {
    const { files } = portWith({}, readSources('test/cases/cuda/symbol-copy-offsets'));
    expect(Object.values(files).join('')).not.toMatch(/PW_STANDARD|kernel_state/);
  });

  test('only functions that lead to the work-item get it, under a free name', () => {
    const { files } = standard(`__device__ int twice(int item) { return 2 * item; }
      __device__ int lane() { return threadIdx.x; }
      __global__ void k(int *v) { v[lane()] = twice(1); }`);
    expect(files['a.cu']).toContain('int twice(int item)');
    expect(files['a.cu']).toContain('void k(const pw::nd_item &work_item, int *v) { v[lane(work_item)] = twice(1); }');
  });

  test.each([
    '__global__ void k(int *v) {\n*v = __shfl_sync(~0u, *v, 0); }',
    'struct Lane {\n__device__ int operator()() { return threadIdx.x; } };',
    'struct Lane { int at;\n__device__ Lane() : at(threadIdx.x) {} };',
    '__device__ int lane() { return threadIdx.x; }\n__global__ void k() { apply(lane); }',
    'void f() {\nrun([] __device__() { return threadIdx.x; }); }',
    '\nextern __device__ int shared;',
    '#include <cublas_v2.h>\ncublasHandle_t handle;',
  ])('%j is a blocker at its line', (source) => expect(notesOf(standard(source))).toEqual(['2: sycl-not-standard']));

  test('what is refused stays as it was', () => {
    expect(standard('__global__ void k() { __syncwarp(); }').files['a.cu']).toContain('__syncwarp();');
  });

  test('a test for the device holds in device code, and elsewhere stops a compiler that has one pass', () => {
    const body = 'int f() {\n#ifdef __CUDA_ARCH__\nreturn 1;\n#endif\n}';
    const [device, both] = [standard(`__device__ ${body}`), standard(`__host__ __device__ ${body}`)];
    expect(device.files['a.cu']).toContain('#ifdef PW_KERNEL_LEVEL');
    expect([notesOf(device), notesOf(both)]).toEqual([[], ['2: sycl-device-pass']]);
    expect(both.files['portwright/device_pass.hpp']).toContain('#error');
  });
});

describe('buffers', () => {
  test('take the place of pointers, and leave their neighbours', () => {
    const { files } = buffers('void f() { float h[2], *v, *p; cudaMalloc((void **)&v, 8); k<<<1, 2>>>(v); }');
    expect(files['a.cu']).toContain(
      'float h[2]; pw::buffer<float> v; float *p; pw::malloc_device(&v, 8); pw::with_buffers(pw::launch<k>(1, 2))(v);',
    );
  });

  test.each([
    'void f() { float *v; cudaMalloc(&v, 8);\nk<<<1, 1>>>(v + 1); }',
    'void f(Grid &g) { float *v; cudaMalloc(&v, 8);\ng.cells = v; }',
    'void f() { float *v; cudaMalloc(&v, 8);\nelsewhere(v); }',
    'void f(float *p) { float *v; cudaMalloc(&v, 8);\nv = p; }',
    'void f(Grid &g) {\ncudaMalloc(&g.cells, 8); }',
    'float *v; void f() {\ncudaMalloc(&v, 8); }',
    'void f() { float *v;\ncudaMallocManaged(&v, 8); }',
  ])('are refused where %j loses an allocation', (source) => {
    const port = buffers(source);
    expect(notesOf(port)).toEqual(['3: sycl-buffers']);
    expect(port.files['a.cu']).toMatch(/^#error .*sycl-buffers/m);
    expect(port.files['a.cu']).not.toContain('pw::buffer');
  });
});
