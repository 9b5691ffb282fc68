import { expect, test } from 'vitest';
import { inC, inFortran, LOOP, toOpenMp } from '../../support/openmp';

test('a local that is left on the device is released at each exit, and an argument is not', () => {
  const release = '!$omp target exit data map(delete: t)';
  const { text } = inFortran('!$acc enter data copyin(t, b)\nif (n == 0) return\ns = 1');
  expect(text).toContain(`if (n == 0) then\n${release}\nreturn\nend if\ns = 1\n${release}\nend subroutine`);
  expect(inFortran('call acc_copyin(t, 4)').text).toContain(release);
  expect(inFortran('call acc_copyin(t)\ncall acc_delete(t, 4)').text).not.toContain(release);
});

test('a vector that only managed memory would put on the device gets a check note', () => {
  const text = 'void f(std::vector<int> &v) {\n#pragma acc parallel loop\nfor (int i = 0; i < 9; i++) v[i] = 0;\n}\n';
  expect(toOpenMp({ 'a.cpp': text }).notes).toMatchObject([{ code: 'acc-unknown-extent', line: 2 }]);
});

test('an owner is not held for a region in which the host changes it', () => {
  const port = (statement) =>
    toOpenMp({
      'a.f90': `subroutine f()\ntype t\ninteger :: n\nreal, pointer :: p(:)\nend type\ntype(t) :: v\n!$acc data copy(v%p)\n${statement}\n!$acc end data\nend\n`,
    }).text.includes("pw_on_storage('to', loc(v)");
  expect(port('v%p(1) = v%n')).toBe(true);
  expect(port('v%n = 2')).toBe(false);
  expect(port('call g(v)')).toBe(false);
});

test('the owners of members are mapped ahead of them', () => {
  const { directives } = toOpenMp({
    'a.c':
      'struct V { int *x; };\nvoid f(struct V *a, struct V *b) {\n#pragma acc serial present(a->x[0:9], b->x[0:9])\na->x[0] = b->x[0];\n}\n',
  });
  expect(directives).toEqual(['target map(to: b[:1], a[:1]) map(tofrom: a->x[0:9], b->x[0:9])']);
});

test('a parameter with a declared size is mapped once, as its clause says', () => {
  const { directives } = toOpenMp({
    'a.c': 'void f(int a[9]) {\n#pragma acc parallel loop copyin(a)\nfor (int i = 0; i < 9; i++) a[i] = 1;\n}\n',
  });
  expect(directives).toEqual([expect.stringMatching(/simd map\(to: a\[0:9\]\)$/)]);
});

test('more members than Clang takes on a `target` go on a data region round it', () => {
  const members = Array.from({ length: 17 }, (_, at) => `m${at}`);
  const loop = `#pragma acc parallel loop present(${members.join('[:9], ')}[:9])\nfor (int i = 0; i < 9; i++) m0[i] = 1;`;
  const { directives } = toOpenMp({
    'a.cpp': `struct S {\nint *${members.join(', *')};\nvoid f() {\n${loop}\n}\n};\n`,
  });
  expect(directives[0]).toMatch(/^target data map.*m16/);
});

test('a constant table is not copied back', () => {
  const { directives } = toOpenMp({
    'a.c':
      'const int table[3] = {1, 2, 1};\nint a[3];\nvoid f() {\n#pragma acc parallel loop\nfor (int i = 0; i < 3; i++) a[i] = table[i];\n}\n',
  });
  expect(directives).toEqual([`${LOOP} map(to: table)`]);
});

test('arrays move as storage if a subroutine swaps them, but not if it copies their values', () => {
  const port = (body) =>
    toOpenMp({
      'a.f90': 'real, pointer :: a(:), b(:)\n!$acc enter data copyin(a, b)\ncall swap(a, b)\nend\n',
      'swap.f90': `subroutine swap(x, y)\nreal, pointer :: x(:), y(:), t(:)\n${body}\nend\n`,
    }).text;
  expect(port('t => x; x => y; y => t')).toContain("call pw_on_storage('to', loc(b), sizeof(b))");
  expect(port('x = y')).toContain('enter data map(to: a, b)');
});

test('each row is attached to the device’s copy of its pointer', () => {
  const { text } = toOpenMp({ 'a.c': 'void f(double **r, int n) {\n#pragma acc enter data copyin(r[0:n][0:n])\n}\n' });
  expect(text).toContain('map(to: r[pw_row][0:n])\npw_attach((void **)&r[pw_row]);');
});

test('a region names the pointer components that it uses, and the others with them', () => {
  const { directives } = toOpenMp({
    'a.f90':
      'subroutine f(v)\ntype t\ninteger :: n\nreal, pointer :: p(:)\nend type\ntype(t) :: v\n!$acc serial\nv%p(1) = v%n\n!$acc end serial\nend\n',
  });
  expect(directives[0]).toBe('target map(to: v%n) map(tofrom: v%p)');
});

test('the arrays of a common block are named, and a block that is partly held gets a note', () => {
  const port = (opening, closing = '') =>
    toOpenMp({
      'a.f90': `common /grid/ x(9), y\n${opening}\n!$acc serial\nx(1) = y\n!$acc end serial\n${closing}\nend\n`,
    });
  expect(port('').directives[0]).toBe('target map(tofrom: x)');
  expect(port('').notes).toEqual([]);
  expect(port('!$acc data copy(x)', '!$acc end data').notes).toMatchObject([{ code: 'acc-common-block' }]);
});

test('an optional argument is mapped under a test of its own, unless the region stands under one', () => {
  const port = (opening, closing) =>
    toOpenMp({
      'a.f90': `subroutine f(a, b)\nreal :: a(9), b(9)\noptional b\n${opening}\n!$acc serial\na(1) = b(1)\n!$acc end serial\n${closing}\nend\n`,
    }).text;
  const tested = '!$omp target data map(to: b) if(present(b))';
  expect(port('', '')).toContain(tested);
  expect(port('if (present(b)) then\nelse', 'end if')).toContain(tested);
  expect(port('if (present(b) .or. a(1) > 0) then', 'end if')).toContain(tested);
  expect(port('if (a(1) > 0 .and. present(b)) then', 'end if')).not.toContain('target data');
});

test('an optional scalar that a device routine would take for present gets a blocker', () => {
  const { notes } = toOpenMp({
    'a.f90': `subroutine f(b)\nreal, optional :: b\n!$acc serial\ncall g(b)\n!$acc end serial\ncontains\nsubroutine g(c)\nreal, optional :: c\nend subroutine\nend\n`,
  });
  expect(notes).toMatchObject([{ severity: 'blocker', line: 3, message: expect.stringContaining('absent `b`') }]);
});

test('the stand-in for a `double complex` table is complex', () => {
  const ported = toOpenMp({
    'a.f90': `subroutine f(z, i)\ndouble complex, parameter :: w(2) = [(0, 1), (1, 0)]\ndouble complex z(2)\n!$acc serial\nz(1) = w(i)\n!$acc end serial\nend\n`,
  });
  expect(ported.text).toContain('complex(kind(pw_w)) :: w(');
});

test('an update names a variable once, but for its plain members', () => {
  const updates = (items) => inC(`#pragma acc update device(${items})`).directives;
  expect(updates('g.n, g.u[0:n]')).toEqual(['target update to(g.n, g.u[0:n])']);
  expect(updates('g, g.u[0:n]')).toEqual(['target update to(g)', 'target update to(g.u[0:n])']);
  expect(updates('g[i].n, g[i].u[0:n]')).toEqual(['target update to(g[i].n)', 'target update to(g[i].u[0:n])']);
});

test('`enter data` takes as storage what GCC reaches through a hidden pointer', () => {
  const entered = (declarations, others = '') =>
    toOpenMp({
      'a.f90': `subroutine f(n, d)\ninteger, parameter :: m = 9\n${declarations}\n!$acc enter data copyin(d, x)\nend\n${others}`,
    }).text.match(/(?<=loc\()\w+/g) ?? [];
  expect(entered('real d(n), x(n)')).toEqual(['d', 'x']);
  expect(entered('real d, x(m)')).toEqual(['d']);
  expect(entered('real, allocatable :: d(:), x(:)')).toEqual(['d']);
  expect(entered('real, allocatable :: d(:), x(:)', 'subroutine g(v)\ncall f(1, v%u)\nend\n')).toEqual([]);
  expect(
    entered('real, allocatable :: d(:), x(:)', 'module o\ninterface g\nmodule procedure f\nend interface\nend\n'),
  ).toEqual([]);
});

test('an array of structures is mapped ahead of its members, in a directive of its own', () => {
  expect(inC('#pragma acc data copy(g[0:2], g[1].u[0:n])\n{}').directives).toEqual([
    'target data map(tofrom: g[0:2])',
    'target data map(tofrom: g[1].u[0:n])',
  ]);
});

test.each(['do i = 1, n\nb(i) = 0\nend do', 'b = 0'])('a device address goes on a plain `target`: %j', (statements) => {
  const { directives } = inFortran(`!$acc kernels deviceptr(b)\n${statements}\n!$acc end kernels`);
  expect(directives).toEqual(['target has_device_addr(b)', 'teams distribute parallel do simd', 'end target']);
});

test('a pointer to one value or structure is mapped over that, unless it may be null', () => {
  const ported = (value) =>
    toOpenMp({
      'a.c': `struct S { int n, *q; };\nint a[9];\nvoid f(const struct S *s, const int *k) {\n#pragma acc parallel loop\nfor (int i = 0; i < 9; i++) a[i] = ${value};\n}\n`,
    });
  expect(ported('s->n + *k').directives[0]).toContain('map(to: s[0:1], k[0:1])');
  for (const value of ['k ? *k : 0', 's->q[i]'])
    expect(ported(value).notes).toMatchObject([{ code: 'acc-unknown-extent' }]);
});
