import { expect, test } from 'vitest';
import { notesOf, ported } from './port-text';

const OWNER = 'struct S { ~S() { release(); } };';

test.each([
  [OWNER, 'S s', 'S &&s'],
  ['struct S { S(const S &); };', 'int n, const S s', 'int n, const S &&s'],
  ['struct S { thrust::device_vector<int> v; };', 'S s', 'S &&s'],
  ['struct S { ~S(); __device__ int f(); }; template <class T>', 'int *p, const T t', 'int *p, const T &&t'],
  ['struct B { __device__ int f(); }; struct S : B { ~S(); }; template <class... T>', 'T... t', 'T &&... t'],
  [`${OWNER} using T = S;`, 'T', 'T &&'],
])('with %s, a kernel of (%s) gets the bytes', (types, before, after) => {
  expect(ported(`${types} __global__ void k(${before}) {}`)).toContain(`void k(${after}) {}`);
});

test.each([
  ['struct S { S(int); ~S() {} };', 'S s'],
  ['struct S { S(const S &) = default; ~S() = default; };', 'S s'],
  [OWNER, 'S *s, S &t, View<S> v, int S'],
  [`${OWNER} struct T { S *s; static S all; };`, 'T t'],
  [`${OWNER} template <class T>`, 'T t'],
  ['struct S { __device__ int f(); }; template <class T>', 'T t'],
  [`${OWNER} __global__ void k(S); auto chosen = k;`, 'S s'],
])('with %s, a kernel of (%s) stays as it is', (types, parameters) => {
  expect(ported(`${types} __global__ void k(${parameters}) {}`)).toContain(`void k(${parameters}) {}`);
});

test('an instantiation changes with its template', () => {
  const kernel = 'struct S { ~S(); int n; }; template <class T> __global__ void k(T t) { t.n; }';
  expect(ported(`${kernel} template __global__ void k<int>(int);`)).toContain(
    '(T &&t) { t.n; } template void k<int>(int &&);',
  );
});

const BY_REFERENCE = 'template <class T> __global__ void add_one(const T &t, int n) {}';

test.each([
  '#define RUN(k, x) k<<<1, 1>>>(x, 1)\nvoid f(int *p) { RUN(add_one, *p); }',
  '\n#define RUN(k, x) k##_one<<<1, 1>>>(x, 1)',
  '\n#define KERNEL add_one',
  '\n#define RUN(...) add_one<<<1, 1>>>(__VA_ARGS__)',
  '\ntemplate <class... T> void f(T &...all) { add_one<<<1, 1>>>(all...); }',
  '__global__ void add_one(float t, int n) {}\nvoid f(int *p) { add_one<<<1, 1>>>(*p, 1); }',
])('a launch that would copy where the kernel takes a reference stops the build: %s', (launch) => {
  expect(notesOf(`${BY_REFERENCE}\n${launch}`)).toEqual(['3: sycl-reference-parameter']);
  expect(ported(`${BY_REFERENCE}\n${launch}`)).toMatch(/error .*sycl-reference-parameter/);
});
