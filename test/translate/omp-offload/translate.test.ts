import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { portProject } from '../../../main/port';
import { listLoops } from '../../../main/port/loops';
import { folderWith } from '../../support/jobs';
import { toOpenMp } from '../../support/openmp';

const program = (body, above = '') => `${above}
int main() {
  int n = 99, i, at[99];
  double s = 0, t = 1, *a = malloc(n * sizeof(double)), *b = malloc(n * sizeof(double)), *p = elsewhere(), **rows;
${body}
  return s;
}
`;
const loop = (statement, clauses = '') =>
  `#pragma omp parallel for ${clauses}\n  for (i = 0; i < n; i++) ${statement}\n`;

describe('an unsafe loop is left alone, with the reason', () => {
  test.each([
    ['printf("%d", i);', '', '', 'input or output'],
    ['show(i);', '', 'void show(int i) { printf("%d", i); }', 'input or output'],
    ['p[at[i]] = 0;', '', '', 'the extent of `p` is unknown'],
    ['a[i] = unseen(i);', '', '', '`unseen`, whose code is out of sight'],
    ['a[i] = omp_get_thread_num();', '', '', 'depends on the host’s threads'],
    ['a[i] = scaled(i);', '', 'double gain;\ndouble scaled(int i) { return gain * i; }', 'uses `gain` from outside'],
    ['rows[i][0] = 0;', '', '', 'rows of `rows`'],
    ['a[i] = t = t * 3 + 1;', 'firstprivate(t)', '', 'carry its own `t`'],
    ['{ t = t / 2 + i; a[i] = t; }', '', '', '`t` carries a value'],
    ['a[i] = seed;', '', 'int seed;\n#pragma omp threadprivate(seed)', '`seed` is `threadprivate`'],
    ['{\n#pragma omp critical\ns += a[i];\n}', '', '', '`critical`'],
    ['s += a[i];', 'reduction(merge: s)', '', 'user-defined'],
  ])('%j', (statement, clauses, above, reason) => {
    const text = program(loop(statement, clauses), above);
    expect(toOpenMp({ 'a.c': text })).toMatchObject({
      text,
      notes: [{ code: 'omp-host-loop', message: expect.stringContaining(reason) }],
    });
  });

  test.each([
    ['real :: a(*)', 'a(i) = 0', 'the extent of `a` is unknown'],
    ['real :: a(n)', 'write (*, *) a(i)', 'input or output'],
    ['real :: a(n)', 'call unseen(a(i))', 'out of sight'],
    ['real :: a(:)', 'a(i) = 0', 'a section with gaps'],
  ])('in Fortran, %j with %j', (declaration, statement, reason) => {
    const text = `program p\nreal :: m(9, 9)\ncall f(m(1, :), 9)\ncontains\nsubroutine f(a, n)\n${declaration}\n!$omp parallel do\ndo i = 1, n\n${statement}\nend do\nend subroutine\nend\n`;
    expect(toOpenMp({ 'a.f90': text })).toMatchObject({
      text,
      notes: [{ line: 7, message: expect.stringContaining(reason) }],
    });
  });

  test('a parallel region with other code in it', () => {
    const text = program('#pragma omp parallel\n{\nt = 2;\n#pragma omp for\nfor (i = 0; i < n; i++) a[i] = t;\n}');
    expect(toOpenMp({ 'a.c': text })).toMatchObject({
      text,
      notes: [{ message: expect.stringContaining('other code') }],
    });
  });

  test('any loop of a program that keeps data on a device already', () => {
    const text = program(loop('a[i] = 0;'));
    expect(toOpenMp({ 'a.c': text, 'b.c': 'void f(int *p) {\n#pragma acc enter data copyin(p[0:9])\n}\n' }).text).toBe(
      text,
    );
  });
});

test.each([
  ['((x) * 2)', 1],
  ['(total += (x))', 0],
  ['(*(x))', 0],
])('a macro that is `x` or `%s` lets %i loops move', (body, count) => {
  const macro = `#ifdef A\n#define PICK(x) x\n#else\n#define PICK(x) ${body}\n#endif`;
  const { text } = toOpenMp({ 'a.c': program(loop('a[i] = PICK(t);'), macro) });
  expect(text.split('omp target').length - 1).toBe(count);
});

test('a Fortran `simd` loop that moves to the device gets the `safelen` that flang needs', () => {
  const inner = '!$omp simd reduction(+:t)\ndo i = 1, 9\nt = t + a(i)\nend do';
  const text = `real a(9), b(9), t\n!$omp parallel do private(t)\ndo j = 1, 9\nt = 0\n${inner}\nb(j) = t\nend do\nend\n`;
  expect(toOpenMp({ 'a.f90': text }).directives[1]).toBe('simd reduction(+:t) safelen(64)');
});

describe('maps', () => {
  const mapsOf = (body) => toOpenMp({ 'a.c': program(body) }).directives[0].replace(/^.*?(?=map)/, '');

  test('cover a whole allocation, or else the elements that the loop reaches', () => {
    expect(mapsOf(loop('a[at[i]] = b[i];'))).toBe('map(to: at, b[0:n]) map(tofrom: a[0:n])');
    expect(mapsOf(loop('s += p[i + 2] + p[i + 3];', 'reduction(+:s)'))).toBe('map(to: p[2:n+1]) map(tofrom: s)');
  });

  test('do not use a count that has changed since the allocation', () => {
    const { notes } = toOpenMp({ 'a.c': program(`n = 5;\n${loop('a[at[i]] = 0;')}`) });
    expect(notes).toMatchObject([{ message: expect.stringContaining('extent of `a`') }]);
  });
});

describe('a time loop', () => {
  const withHostCode = (code, above = '', ahead = '') =>
    toOpenMp({
      'a.c': program(`${ahead}\nfor (int step = 0; step < 9; step++) {\n${loop('a[i] += b[i];')}${code}\n}`, above),
    });
  const others = ({ directives }) => directives.filter((one) => !one.includes('teams'));
  const BOTH = 'target data map(to: b[0:n]) map(tofrom: a[0:n])';

  test('keeps its arrays on the device', () => {
    expect(others(withHostCode(''))).toEqual([BOTH]);
  });

  test('fetches what the host reads, and sends back what it writes', () => {
    expect(others(withHostCode('s += a[0];'))).toEqual([BOTH, 'target update from(a[0:n])']);
    const called = withHostCode('clear(a);', 'void clear(double *x) { x[0] = 0; }');
    expect(others(called)).toEqual([BOTH, 'target update from(a[0:n])', 'target update to(a[0:n])']);
  });

  test.each([
    ['a library may keep its address', '', 'MPI_Recv_init(a);'],
    ['a structure holds its address', 's += box.data[0];', 'struct { double *data; } box; box.data = a;'],
    ['the host reads it through an offset pointer', 's += tail[0];', 'double *tail = a + 5;'],
    ['a jump would skip sending it back', 'for (i = 0; i < n; i++) { a[i] = 0; if (s) goto next; }\nnext:;', ''],
  ])('does not keep an array if %s', (_, code, ahead) => {
    const result = withHostCode(code, '', ahead);
    expect(others(result)).toEqual(['target data map(to: b[0:n])']);
    expect(result.notes).toMatchObject([{ code: 'omp-copies', message: expect.stringContaining('`a`') }]);
  });

  test.each(['if (s > 1) return 1;', 'hook();'])('has no data region with %j in it', (code) => {
    expect(others(withHostCode(code, 'void (*hook)(void);'))).toEqual([]);
  });
});

test('loops are listed, and a port keeps to the chosen ones', async () => {
  const source = folderWith({ 'a.c': program(loop('a[i] = 0;') + loop('b[i] = 0;') + loop('puts("");')) });
  expect(await listLoops({ folder: source })).toMatchObject([
    { id: 'a.c:main:1', line: 5, reason: undefined },
    { id: 'a.c:main:2', line: 7, reason: undefined },
    { id: 'a.c:main:3', line: 9, reason: expect.stringContaining('output') },
  ]);
  const out = path.join(folderWith(), 'port');
  const hunks = ({ manifest }) => manifest.files['a.c'].hunks;
  const picked = await portProject({
    source,
    target: 'openmp',
    out,
    loops: ['a.c:main:2', 'a.c:main:3', 'a.c:gone:1'],
  });
  expect(picked.notes).toMatchObject([
    { severity: 'check', line: 1 },
    { severity: 'check', line: 9 },
  ]);
  expect([hunks(picked), hunks(await portProject({ out })), hunks(await portProject({ out, loops: 'safe' }))]).toEqual([
    1, 1, 2,
  ]);
  expect(await listLoops({ folder: out })).toHaveLength(3);
});
