import { describe, expect, test } from 'vitest';
import { ported, portTexts } from './port-text';

const KERNEL = '__global__ void k(int *p) {}\n';
const inKernel = (body) => `__global__ void k(int *p, int n) { ${body} }`;

describe('rewrites', () => {
  test.each([
    ['a launch', `${KERNEL}void f() { k<<<g, b, 0, s>>>(p); }`, 'pw::launch<k>(g, b, 0, s)(p);'],
    ['a launch with spaced chevrons', `${KERNEL}void f() { k << <g, b>> >(p); }`, 'pw::launch<k>(g, b)(p);'],
    [
      'a launch that deduces template arguments',
      'template <class T> __global__ void k(T *p) {}\nvoid f() { k<<<1, 2>>>(p); }',
      'pw::launch([](auto... args) { k(args...); }, 1, 2)(p);',
    ],
    ['a pasted kernel', '#define RUN(x) k_##x<<<1, 2>>>(p)', '{ k_##x(args...); }, 1, 2)(p)'],
    [
      'launch bounds',
      '__global__ void __launch_bounds__(128) k() {}\nvoid f() { k<<<1, 2>>>(); }',
      'pw::launch<k, 128>(1, 2)();',
    ],
    ['a type pasted from two arguments', '#define JOIN(a, b) a##b\nJOIN(uchar, 3) v;', 'using namespace pw::vectors;'],
    [
      'a vector type that other compilers get a stand-in for',
      '#ifdef _OPENMP\ntypedef struct __attribute__((aligned(8))) { float x, y; } float2;\n#endif\nfloat2 v;',
      'pw::float2 v;',
    ],
    ['the start of a pasted name', '#define ADD(n) __vaddss##n(a, b)', 'pw::vaddss##n(a, b)'],
    ['indices, with x last', inKernel('*p = threadIdx.x + blockIdx.z;'), 'item.get_local_id(2) + item.get_group(0)'],
    ['an index in a macro', '#define TID threadIdx.y', '#define TID pw::this_item().get_local_id(1)'],
    ['static shared memory', inKernel('__shared__ float t[4][8];'), 'auto &t = pw::local_memory<float[4][8]>([] {});'],
    ['dynamic shared memory', inKernel('extern __shared__ int s[];'), 's = pw::dynamic_local_memory<int>();'],
    [
      'a member template of a shared object, and not a member that is compared',
      'template <int N> struct T { int n; template <int M> __device__ void f(int);\n__device__ void g() { __shared__ T<N> a[2]; a[0].f<1>(a[1].n < 2 > (1)); } };',
      'a[0].template f<1>(a[1].n < 2 > (1));',
    ],
    ["the driver's name for success", 'bool f() { return cudaFree(p) == CUDA_SUCCESS; }', 'pw::free(p) == pw::success'],
    ['maths on evident types', inKernel('float x = n; *p = sqrtf(x);'), 'sycl::sqrt(x)'],
    ['a copy', 'void f() { cudaMemcpy(a, b, n, cudaMemcpyHostToDevice); }', 'pw::memcpy(a, b, n);'],
    ['a test for device code', '#ifdef __CUDA_ARCH__\n#endif\n', '#ifdef __SYCL_DEVICE_ONLY__'],
    ['a test of capability', '#if __CUDA_ARCH__ >= 600\n#endif\n', '#if PW_DEVICE_LEVEL >= 600'],
    ['both sides of an #if', 'void f() {\n#if A\ncudaFree(a);\n#else\ncudaFree(b);\n#endif\n}', 'pw::free(b)'],
    ['inline PTX', inKernel('asm("mov.u32 %0, %%laneid;" : "=r"(n));'), 'pw::lane_id()'],
    [
      'a call after a macro that needs no semicolon',
      '#define CHECK { stop(); }\nvoid f() { CHECK cudaMemset(p, 0, n); cudaMemset(q, 0, n); }',
      'CHECK pw::memset(p, 0, n); pw::memset(q, 0, n);',
    ],
    [
      'a call that another build renames',
      '#ifdef USE_HIP\n#define cudaFree hipFree\n#endif\nvoid f() { cudaFree(p); }',
      'pw::free(p)',
    ],
    [
      'a return before a barrier',
      inKernel('if (threadIdx.x >= n) return; p[0] = 1; __syncthreads();'),
      'if (!pw::takes_part(active)) return;',
    ],
    [
      'a warp-synchronous step',
      '__device__ void f(volatile int *v, int t) { v[t] += v[t + 2]; v[t] += v[t + 1]; }',
      'v[t] += v[t + 2]; pw::lockstep();',
    ],
  ])('%s', (_, source, expected) => expect(ported(source)).toContain(expected));

  test('a variable and a function that another file uses are external', () => {
    const { files } = portTexts({
      'a.cu': '__constant__ int w[2];\n__device__ int f() { return w[0]; }\n',
      'b.cu': 'extern __constant__ int w[2];\n__device__ int f();\n',
    });
    expect(files['a.cu']).toContain('SYCL_EXTERNAL pw::device_global<int[2]> w;');
    expect(files['a.cu']).toContain('SYCL_EXTERNAL int f() { return pw::constant_value(w)[0]; }');
    expect(files['b.cu']).toContain('SYCL_EXTERNAL int f();');
  });

  test('an included .cu file is named as it will be', () => {
    expect(portTexts({ 'a.cu': '#include "k.cu"\n', 'k.cu': KERNEL }).files['a.cu']).toContain('#include "k.cpp"');
  });

  test('a project rule goes ahead of the built-in one', () => {
    const { files } = portTexts({ 'a.cu': 'void f() { cudaFree(p); }' }, { cudaFree: 'poolFree' });
    expect(files['a.cu']).toContain('poolFree(p)');
  });
});

describe('leaves alone', () => {
  test.each([
    ['strings and comments', 'const char *s = "cudaMalloc <<<1, 2>>>"; // __syncthreads()\n/* threadIdx.x */'],
    ['members', 'int f(Timer t) { return t.cudaFree() + t.threadIdx; }'],
    ['a local that shadows a built-in', 'int f() { int warpSize = 4, blockDim = 2; return warpSize * blockDim; }'],
    ["the program's own function", 'namespace my { void cudaFree(int); void f() { cudaFree(1); } }'],
    ['nested templates and shifts', 'std::vector<std::vector<std::pair<int, int>>> v; int x = 1 << 2 >> 1;'],
    ['maths on the host', 'float f(float x) { return sqrtf(x); }'],
  ])('%s', (_, source) => expect(ported(source)).toBe(source));

  test('a return that the whole work-group takes', () => {
    expect(ported(inKernel('if (blockIdx.x >= n) return; __syncthreads();'))).not.toContain('takes_part');
  });

  test('maths whose argument SYCL would not convert', () => {
    expect(ported(inKernel('*p = sqrtf(n);'))).toContain('sqrtf(n)');
  });

  test("a host file's own vector type", () => {
    const source = 'struct float3 { float x, y, z; };\nfloat3 origin;\n';
    expect(portTexts({ 'a.cpp': source })).toMatchObject({ files: { 'a.cpp': source }, added: [] });
  });
});

test('only the support headers that a port uses are copied', () => {
  const { added } = portTexts({ 'a.cu': 'void f() { cudaFree(p); }' });
  expect(added).toContain('portwright/memory.hpp');
  expect(added).not.toContain('portwright/textures.hpp');
});

test('a file with CRLF line ends gets the same port, with CRLF', () => {
  const source =
    '__constant__ int c = 1;\n__global__ void k(int *p) {\n  __shared__ int a, b;\n  *p = threadIdx.x;\n}\n';
  expect(ported(source.replaceAll('\n', '\r\n'))).toBe(ported(source).replaceAll('\n', '\r\n'));
});

test('a constant that the host reads stays a plain constant', () => {
  const source = 'static __device__ __const__ int mask = 15;\nint low(int bits) { return (bits & mask); }';
  expect(ported(source)).toContain('static constexpr __const__ int mask = 15;');
});

test.each([
  ['*p = 1 << n;', true],
  ['*p >>= 2 * (1 + n);', true],
  ['*p = FIELD(*p, 3);', true],
  ['*p = 1 << LANE;', true],
  ['*p = __fns(*p, n, 0);', true],
  ['asm("shl.b32 %0, 1, %1;" : "=r"(*p) : "r"(n));', true],
  ['*p = n << 2 | n >> (BITS - 1) > n;', false],
])('after %s the steps of indices are hidden: %s', (code, isHidden) => {
  const macros = '#define BITS 5\n#define LANE n\n#define FIELD(v, BITS) (v >> BITS)\n';
  const { files } = portTexts({ 'a.cu': `${macros}${inKernel(code)}\nint onHost(int n) { return 1 << n; }` });
  expect(files['portwright/portwright.hpp']).toContain(`variable_shifts = ${isHidden};`);
});

test.each([
  ['i <= n && j < n', true],
  ['n < i || j >= n', true],
  ['i < n + 1 && j < n', true],
  ['i < n && n - j > 3', true],
  ['i > n', false],
  ['i > 0 && i < n - 1 && j <= LAST', false],
  ['i < n && p[j] > n', false],
])('a test of %s hides the steps of indices: %s', (condition, isHidden) => {
  const code = `int i = threadIdx.x, j = threadIdx.y; if (${condition}) *p = 1;`;
  const { files } = portTexts({ 'a.cu': `#define LAST 5\n${inKernel(code)}` });
  expect(files['portwright/portwright.hpp']).toContain(`index_bounds = ${isHidden};`);
});
