// What real programs write beyond the standard, since NVIDIA's compilers take it.
import { describe, expect, test } from 'vitest';
import { inC, inFortran, LOOP, toOpenMp } from '../../support/openmp';

describe('an element in a data clause', () => {
  const loop = (subscript) => `\nfor (i = 0; i < n; i++) q[i] = p[${subscript}];`;

  test('is a length where the region uses other elements', () => {
    expect(inC(`#pragma acc parallel loop copyin(p[n]) deviceptr(q)${loop('i')}`).text).toContain('map(to: p[0:n])');
    expect(inFortran('!$acc parallel loop copy(b(n))\ndo i = 1, n\nb(i) = 1\nend do').text).toContain('b(:n)');
  });

  test('is a length where it is the size that was allocated or declared', () => {
    const { directives } = inC('p = malloc(n * sizeof *p);\n#pragma acc enter data create(p[n], a[99])');
    expect(directives).toEqual(['target enter data map(alloc: p[0:n], a[0:99])']);
  });

  test('stays an element otherwise', () => {
    expect(inC(`#pragma acc parallel loop copyin(p[j]) deviceptr(q)${loop('j')}`).text).toContain('map(to: p[j])');
    expect(inC(`#pragma acc parallel loop copyin(p[j]) deviceptr(q)${loop('n')}`).text).toContain('map(to: p[j])');
    expect(inC('p = malloc(n * sizeof *p);\n#pragma acc update self(p[i])').text).toContain('from(p[i])');
    const rows = '#pragma acc enter data copyin(p[0:n + 1], q[0:n])\n#pragma acc update device(p[0:n])';
    expect(inC(`${rows}\n#pragma acc update self(p[n])`).text).toContain('from(p[n])');
    expect(inC('p = malloc(2 * (n) * sizeof *p);\n#pragma acc update self(p[n])').text).toContain('from(p[n])');
    expect(inFortran('!$acc update self(b(n))').text).toContain('from(b(n))');
  });
});

describe('a jump out of a data region', () => {
  const region = (jump) => inC(`#pragma acc data copy(a)\n{\n${jump}\n}`);

  test('releases the data first', () => {
    expect(region('if (n) return 1;').text).toMatch(
      /\{\s*#pragma omp target exit data map\(from: a\)\s*return 1;\s*\}/,
    );
  });

  test('is blocked where it may still need the data', () => {
    for (const jump of ['return a[0];', 'return g();']) expect(region(jump).notes[0].severity).toBe('blocker');
  });

  test('tests its condition once', () => {
    const { text } = inFortran('!$acc data copy(s)\nif (s > 0) return\n!$acc end data');
    expect(text.match(/s > 0/g)).toHaveLength(1);
  });
});

test('a loop directive in the host’s code is dropped, and the constructs inside it are ported', () => {
  const { directives } = inC(
    '#pragma acc loop gang\nfor (j = 0; j < 3; j++) {\n#pragma acc parallel loop\nfor (i = 0; i < 9; i++) a[i] += j;\n}',
  );
  expect(directives).toEqual([LOOP]);
});

test('a data directive’s OpenMP twin is set aside, so that the data is counted once', () => {
  const twins = inFortran(
    '!$acc enter data create(t)\n!$omp target enter data map(alloc: t)\n!$acc exit data delete(t)',
  );
  expect(twins.directives).toEqual(['target enter data map(alloc: t)', 'target exit data map(release: t)']);
  expect(inC('#pragma acc update self(a)\ns = 1;\n#pragma omp target update to(b)').directives).toHaveLength(2);
});

test('host threads do not share a loop round kernels, unless each knows its device', () => {
  const blocks = (first) =>
    inFortran(`!$omp parallel do\ndo j = 1, n\n${first}\n!$acc kernels\na(:, j) = 0\n!$acc end kernels\nend do`)
      .directives;
  expect(blocks('s = 1')).not.toContain('parallel do');
  expect(blocks('!$acc set device_num(j)')).toContain('parallel do');
});

test('host threads stay where the original is built with them', () => {
  const source = '!$omp parallel do\ndo j = 1, 9\n!$acc serial\ns = 1\n!$acc end serial\nend do\nend\n';
  expect(toOpenMp({ 'a.f90': source, Makefile: 'FFLAGS = -acc -mp\n' }).directives).toContain('parallel do');
});

test('`!$accend` and a stray `end loop` are taken', () => {
  const { text, notes } = inFortran('!$acc kernels\ndo i = 1, n\nb(i) = 1\nend do\n!$acc end loop\n!$accend kernels');
  expect([text.includes('$acc'), notes]).toEqual([false, []]);
});

test('hints go from the loops that get a directive, and only from those', () => {
  const { text } = inC(
    '#pragma acc parallel loop\n#pragma GCC ivdep\nfor (i = 0; i < 9; i++)\n#pragma unroll\nfor (j = 0; j < 3; j++) a[i] += j;',
  );
  expect([text.includes('ivdep'), text.includes('unroll')]).toEqual([false, true]);
});

test('a macro for another pragma may stand between a directive and its loop', () => {
  const macros = '#ifdef X\n#define OMP(x) _Pragma("omp simd")\n#else\n#define OMP(x)\n#endif\n';
  const loop = '#pragma acc parallel loop\nOMP(simd)\nfor (int i = 0; i < 9; i++) a[i] = 1;';
  expect(toOpenMp({ 'a.c': `${macros}int a[9];\nvoid f(void) {\n${loop}\n}\n` }).directives).toEqual([LOOP]);
});

test('a routine may be a macro call that defines it', () => {
  const { text } = toOpenMp({ 'a.c': '#define F(T) T f##T(T x) { return x; }\n#pragma acc routine seq\nF(int)\n' });
  expect(text).toContain('#pragma omp declare target\nF(int)\n#pragma omp end declare target\n');
});

test('a directive in a lambda keeps its loop where the lambda uses macros', () => {
  const body = 'auto g = [&] {\n#pragma acc parallel loop\nfor (int i = 0; i < 9; i++) a[i] = TWICE(i);\n};';
  const { directives } = toOpenMp({ 'a.cpp': `#define TWICE(x) (2 * x)\nint a[9];\nvoid f() {\n${body}\n}\n` });
  expect(directives).toEqual([LOOP]);
});

test('a store to an entered scalar that `parallel` makes firstprivate gets a check', () => {
  const { notes } = inC('#pragma acc enter data copyin(s)\n#pragma acc serial\n{ s = a[0]; }');
  expect(notes).toMatchObject([{ code: 'acc-discarded-scalar', line: 7 }]);
});
