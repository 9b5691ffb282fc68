import { describe, expect, test } from 'vitest';
import { projectWith } from '../../support/ports';
import { portTexts as toHip } from '../cuda-hip/port-text';
import { portTexts as toSycl } from '../cuda-sycl/port-text';

describe.each([
  ['sycl', toSycl],
  ['hip', toHip],
])('in a port to %s', (target, portTexts) => {
  test.each([
    'void f() { g(rand(), 1); int a[] = {rand(), rand()}; h(rand() - rand(), 2); }',
    'void f(int i, int j) { g(i++, j++); for (; i < g(i, j); i++, j--) g(a[i], sizeof(i++)); }',
    '#define MAX(a, b) (a > b ? a : b)\nint f() { return MAX(rand(), rand()); }',
    'int twice(int n) { n *= 2; int m = 0; m += n; return m; } void f(int n) { g(twice(n), twice(n)); }',
    'int last; int keep(int n) { last = n; return n; } void f() { g(keep(1), 2); }',
    'struct R { int n; int next() { return n++; } }; void f(R a, R b) { g(a.next(), b.next()); }',
    'struct A { int n; int get() { return n++; } }; struct B { int get() { return 1; } }; void f(B b) { g(b.get(), b.get()); }',
    '__device__ void f(int *a, int i) { g(a[i++], a[i++]); }',
    'void f(int *a) { run([=] __device__(int i) { g(a[i++], a[i++]); }); }',
    '#define TWO(a, i) g(a[i++], a[i++])\n__device__ void f(int *a, int i) { TWO(a, i); }',
    '#if 0\nvoid f() { g(rand(), rand()); }\n#endif',
  ])('the order stays in %s', (source) => {
    const { files, notes } = portTexts({ 'a.cu': source });
    expect(files['a.cu']).not.toMatch(/(draw|value)_\d/);
    expect(notes).toEqual([]);
  });

  test.each([
    'int g(int, int);\nint first = g(rand(), rand());',
    'struct P : Base {\nP() : Base(rand(), rand()) {} };',
    'void f() {\nstatic Pair p(rand(), rand()); }',
    'void f(int n) {\nPair a, b(rand_r(&n), rand()); }',
    'void f(int *a, int i) {\ng(a[i++], i); }',
    '#define LOG(a, b) if (on) printf("%d %d", a, b)\nvoid f() { LOG(rand(), rand()); }',
    '\n#define SUM g(rand(), rand()) + 1\nint f() { return 2 * SUM; }',
    'Cell &cell(int, int) { return only; }\n#define ANY cell(rand(), rand())\nvoid f() { ANY.clear(); }',
    'void f() {\ng(rand(),\n#ifdef WIDE\nrand(),\n#endif\n0); }',
  ])('an order that cannot be kept stops the build: %s', (source) => {
    const { files, notes } = portTexts({ 'a.cu': source });
    expect(notes).toMatchObject([{ severity: 'blocker', code: `${target}-argument-order`, line: 2 }]);
    expect(files['a.cu']).toMatch(/error .*-argument-order/);
  });

  test('names inside a moved call are translated', () => {
    const { files } = portTexts({ 'a.cu': 'void f(int *s) { g(rand_r(s + sizeof(cudaError_t)), rand()); }' });
    expect(files['a.cu']).toMatch(/draw_2 = rand_r\(s \+ sizeof\((hipError_t|pw::error)\)\); g\(draw_2, draw_1\);/);
  });

  test('porting again sees a counter that another file defines', async () => {
    const { source, out, port } = projectWith(
      {
        'next.h': 'int next();\n',
        'next.cpp': '#include "next.h"\nint next() { static int n; return n++; }\n',
        'main.cu': '#include "next.h"\n__global__ void k() {}\nint main() { g(next(), 0); }\n',
      },
      target,
    );
    await port();
    source.edit('main.cu', 'next(), 0', 'next(), next()');
    await port();
    expect(out.read('main.cpp')).toContain('g(value_2, value_1)');
  });
});
