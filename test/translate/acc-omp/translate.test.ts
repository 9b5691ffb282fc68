import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { portProject } from '../../../main/port';
import { folderWith } from '../../support/jobs';
import { inC, inFortran, LOOP, toOpenMp } from '../../support/openmp';

describe('a name means the declaration that is in scope', () => {
  test('not one in a block that has ended', () => {
    const { directives } = inC('{ double p[9]; }\n#pragma acc parallel loop\nfor (i = 0; i < n; i++) p[i] = 0;');
    expect(directives).toEqual([`${LOOP} map(tofrom: p[0:n])`]);
  });

  test('one in a block round the directive', () => {
    const { directives } = inC(
      'while (n) { double p[9];\n#pragma acc parallel loop\nfor (i = 0; i < n; i++) p[i] = 0; }',
    );
    expect(directives).toEqual([LOOP]);
  });

  test('in the head of a loop, not one in its body', () => {
    const { directives } = inC(
      '#pragma acc data copyin(n)\n#pragma acc parallel loop\nfor (i = 0; i < n; i++) { int n = 2; a[i] = n; }',
    );
    expect(directives.at(-1)).toBe(`${LOOP} map(to: n)`);
  });

  test('each file’s own, where files share a header and a statement', () => {
    const file = (target) =>
      `#include "a.h"\n#define TARGET ${target}\nvoid f(int n, double a[9]) {\ndouble s, t;\n#pragma acc parallel loop deviceptr(a)\nfor (int i = 0; i < n; i++) { SET(i); a[i] = s + t; }\n}\n`;
    const header = { 'a.h': '#define SET(x) TARGET = x\n' };
    expect(toOpenMp({ 'a.c': file('s'), 'b.c': file('t'), ...header }).directives.join()).toContain('private(s)');
    expect(toOpenMp({ 'b.c': file('t'), 'a.c': file('s'), ...header }).directives.join()).toContain('private(t)');
  });
});

describe('a C++ name with its namespace', () => {
  const ported = (statement) =>
    toOpenMp({
      'a.cpp': `namespace k { double s; }\ndouble s, a[9];\nvoid f() {\n#pragma acc kernels\nfor (int i = 0; i < 9; i++) ${statement}\n}\n`,
    });

  test('keeps it in clauses', () => {
    expect(ported('k::s += a[i];').directives).toEqual([`${LOOP} reduction(+:k::s) map(tofrom: k::s)`]);
  });

  test('is blocked beside another of that name', () => {
    expect(ported('{ k::s += a[i]; s += 1; }').notes).toMatchObject([{ severity: 'blocker' }]);
  });
});

describe('scalars get the sharing that OpenACC gives them', () => {
  test('a temporary and an inner counter are private', () => {
    const { directives } = inC(
      '#pragma acc parallel loop\nfor (i = 0; i < n; i++) { t = 0; for (j = 0; j < 9; j++) t += b[j]; a[i] = t; }',
    );
    expect(directives).toEqual([`${LOOP} private(t, j)`]);
  });

  test('what a routine sets through its argument is private', () => {
    const cpp = (call) =>
      toOpenMp({
        'a.cpp': `struct S { void get(int, double &) const; } o;\nvoid get(int, float &);\nvoid get(int, double &);\nvoid f(double a[9]) {\ndouble t;\n#pragma acc parallel loop deviceptr(a)\nfor (int i = 0; i < 9; i++) { ${call}; a[i] = t; }\n}\n`,
      });
    const implicit = toOpenMp({
      'a.f90':
        'subroutine f(a)\nreal a(9)\n!$acc parallel loop\ndo i = 1, 9\ncall get(i, t)\na(i) = t\nend do\nend\nsubroutine get(i, x)\nx = i\nend\n',
    });
    for (const { directives } of [cpp('get(i, t)'), cpp('o.get(i, t)'), implicit])
      expect(directives.join()).toContain('private(t)');
  });

  test('a macro is not mapped because another file’s data has its name', () => {
    const { directives } = toOpenMp({
      'a.c': '#define GAIN 2\nint a[9];\nvoid f() {\n#pragma acc kernels\n{ a[0] = GAIN; }\n}\n',
      'b.c': 'int gain;\nvoid g() {\n#pragma acc enter data copyin(gain)\n}\n',
    });
    expect(directives).toEqual(['target']);
  });

  test('`kernels` copies a scalar back, and `serial` does not', () => {
    expect(inC('#pragma acc kernels\n{ s = a[0]; }').directives).toEqual(['target map(tofrom: s)']);
    expect(inC('#pragma acc serial\n{ s = a[0]; }').directives).toEqual(['target']);
  });

  test('a scalar that a data region holds is the device’s copy', () => {
    const { directives } = inC('#pragma acc data copy(s)\n{\n#pragma acc serial\n{ s = a[0]; }\n}');
    expect(directives).toEqual(['target data map(tofrom: s)', 'target map(tofrom: s)']);
  });
});

describe('`kernels`', () => {
  test.each([
    ['s += a[i];', 'reduction(+:s)'],
    ['s = fmax(s, a[i]);', 'reduction(max:s)'],
    ['if (a[i] < s) s = a[i];', 'reduction(min:s)'],
    ['a[2 * i] = a[2 * i + 1];', LOOP],
  ])('runs `%s` in parallel', (statement, expected) => {
    const { directives, notes } = inC(`#pragma acc kernels\nfor (i = 0; i < n; i++) ${statement}`);
    expect(directives[0]).toContain(expected);
    expect(notes).toEqual([]);
  });

  test.each([
    ['a[i] = a[i - 1];', 'writes `a[i]` and another reads `a[i - 1]`'],
    ['a[at[i]] += 1;', 'may write the same element'],
    ['p[i] = q[i];', '`p` and `q` may overlap'],
    ['{ s = 2 * s + a[i]; }', '`s` carries a value'],
    ['a[i] = unseen(i);', '`unseen` may have effects'],
    ['if (a[i] > 1) break;', 'a jump leaves it'],
  ])('keeps `%s` serial, and says why', (statement, reason) => {
    const { directives, notes } = inC(`#pragma acc kernels\nfor (i = 1; i < n; i++) ${statement}`);
    expect(directives.join()).not.toMatch(/teams|parallel|simd/);
    expect(notes).toMatchObject([{ severity: 'tip', line: 7, message: expect.stringContaining(reason) }]);
  });

  test('takes an integer for a reduction only if its terms are whole', () => {
    const sum = (term) =>
      inC(`j = 0;\n#pragma acc kernels\nfor (i = 0; i < n; i++) j += ${term};\ns = j;`).directives.join();
    expect(['at[i]', 'a[i] > 0.5', '(int)a[i]'].map(sum)).toEqual(
      Array(3).fill(expect.stringContaining('reduction(+:j)')),
    );
    expect(['a[i]', '0.5 * at[i]'].map(sum).join()).not.toMatch(/teams|reduction/);
  });

  test('keeps a loop serial if its counter is read afterwards, and not if it is only used again', () => {
    const then = (code) => inFortran(`!$acc kernels\ndo i = 1, n\nb(i) = 0\nend do\n!$acc end kernels\n${code}`);
    expect(then('s = i').directives).toEqual(['target map(tofrom: i)', 'end target']);
    expect(then('print *, (b(i), i = 1, n)').notes).toEqual([]);
    expect(then('b = [(i, i = 1, n)]\nforall (i = 1:n) b(i) = i').notes).toEqual([]);
  });

  test('shares out the inner loop of a nest whose outer loop carries a dependence', () => {
    const { text } = inFortran(
      '!$acc kernels\ndo j = 2, n\ndo i = 1, n\na(i, j) = a(i, j - 1)\nend do\nend do\n!$acc end kernels',
    );
    expect(text).toMatch(/do j = 2, n\n!\$omp target teams distribute parallel do simd\ndo i/);
  });

  test.each([
    ['(0.d0, 1._8)', true],
    ['other', false],
  ])('an array that is set to a macro for `%s` is shared out: %s', (body, isShared) => {
    const { directives } = inFortran(`#define ZERO ${body}\n!$acc kernels\nb = ZERO\n!$acc end kernels`);
    expect(directives.join().includes('teams')).toBe(isShared);
  });

  test('leaves an array assignment that overlaps itself whole', () => {
    const { text, notes } = inFortran('!$acc kernels\nb(2:n) = b(1:n-1)\n!$acc end kernels');
    expect(text).toContain('b(2:n) = b(1:n-1)');
    expect(notes).toMatchObject([{ code: 'acc-serial-array' }]);
  });
});

test.each([
  ['n', `${LOOP} thread_limit(256) private(j)`],
  ['4', `${LOOP} private(j)`],
  ['spins', `${LOOP} private(j)`],
])('teams are large only if each iteration runs a long serial loop: one to %s', (bound, expected) => {
  const { directives } = inC(
    `#pragma acc parallel loop\nfor (i = 0; i < n; i++) for (j = 0; j < ${bound}; j++) a[i] += b[j];`,
  );
  expect(directives).toEqual([expected]);
});

describe('a nest of parallel loops', () => {
  const nest = (rows, length, inner = '') =>
    inC(
      `#pragma acc parallel loop ${inner ? '' : 'collapse(2)'} reduction(+:s) deviceptr(p)\nfor (i = 0; i < ${rows}; i++)\n${inner}\nfor (j = 0; j < ${length}; j++) { t = p[i * n + j]; s += t; }`,
    ).directives.map((one) => one.replace(/ map.*/, ''));

  test.each([
    ['n', 'n - 1'],
    ['ny', 'nx'],
    ['500', '100'],
    ['spins', 'n', '#pragma acc loop vector'],
  ])('gives each team a row if it is %s by %s', (...shape) => {
    expect(nest(...shape)).toEqual([
      'target teams distribute dist_schedule(static, 1) private(j, t) reduction(+:s)',
      'parallel for simd private(t) reduction(+:s)',
    ]);
  });

  test.each([
    ['spins', 'n'],
    ['n', '3'],
    ['2', '900'],
  ])('is collapsed if it is %s by %s, since a side may be short', (...shape) => {
    expect(nest(...shape)).toEqual([`${LOOP} collapse(2) private(t) reduction(+:s)`]);
  });
});

describe('a malformed directive', () => {
  test.each([
    '#pragma acc paralel loop',
    '#pragma acc parallel loop copy(a[0:n)',
    '#pragma acc parallel loop reduction(s)',
    '#pragma acc parallel loop copyin()',
    '#pragma acc update',
    '#pragma acc',
  ])('`%s` stays, below a line that stops the build', (line) => {
    const { text, notes } = inC(`${line}\nfor (i = 0; i < n; i++) a[i] = 0;\n#pragma acc update self(a)`);
    expect(notes).toMatchObject([{ severity: 'blocker', code: 'acc-malformed', line: 6 }]);
    expect(text).toContain(`then delete this line"\n${line}\nfor`);
    expect(text).toContain('#pragma omp target update from(a)');
  });

  test.each([
    ['!$acc data copy(a)\ns = 1', 4],
    ['s = 1\n!$acc end kernels', 5],
    ['!$acc parallel loop\ns = 1', 4],
    ['s = 1 + &\n!$acc wait\n2', 5],
  ])('in Fortran, %j is refused at its line', (body, line) => {
    const { text, notes } = inFortran(body);
    expect(notes).toMatchObject([{ severity: 'blocker', line }]);
    expect(text).toMatch(/Portwright stop.*\n!\$acc/);
  });

  test('does not keep the other files from being ported', async () => {
    const loop = '\nfor (int i = 0; i < 9; i++) a[i] = 1;\n}\n';
    const source = folderWith({
      'bad.c': `void f(int a[9]) {\n#pragma acc parallel lop${loop}`,
      'good.c': `void g(int a[9]) {\n#pragma acc parallel loop${loop}`,
    });
    const { directory, notes } = await portProject({ source, target: 'openmp', out: path.join(folderWith(), 'port') });
    expect(notes.filter(({ code }) => code.startsWith('acc'))).toMatchObject([
      { file: 'bad.c', line: 2, severity: 'blocker' },
    ]);
    expect(fs.readFileSync(path.join(directory, 'good.c'), 'utf8')).toContain(LOOP);
  });
});

describe('source forms', () => {
  const names = Array.from({ length: 30 }, (_, count) => `array_${count}`);

  test('long directives are continued within each form’s limit', () => {
    const free = toOpenMp({ 'a.f90': `subroutine f\n!$acc enter data copyin(${names.join(',&\n!$acc ')})\nend\n` });
    const fixed = toOpenMp({
      'a.f': `      SUBROUTINE F\nC$ACC ENTER DATA COPYIN(${names.join(',\nC$ACC&')})\n      END\n`,
    });
    const widest = ({ text }) => Math.max(...text.split('\n').map((line) => line.length));
    expect([widest(free) <= 132, widest(fixed) <= 72]).toEqual([true, true]);
    expect(fixed.text).toMatch(/^C\$OMP TARGET ENTER DATA MAP\(TO: /m);
    for (const { text } of [free, fixed]) expect(text.match(/array_\d+/g)).toEqual(names);
  });

  test.each(fs.readdirSync('test/cases/openacc'))(
    '%s ports the same with CRLF, a BOM and a Latin-1 comment',
    (name) => {
      const file = fs.readdirSync(`test/cases/openacc/${name}`).find((one) => one.startsWith('main'));
      const comment = file.endsWith('.c') ? '// caf\xe9\n' : '! caf\xe9\n';
      const clean = comment + fs.readFileSync(`test/cases/openacc/${name}/${file}`, 'latin1');
      const saved = (text) => `\xef\xbb\xbf${text.replaceAll('\n', '\r\n')}`;
      expect(toOpenMp({ [file]: saved(clean) }).text).toBe(saved(toOpenMp({ [file]: clean }).text));
    },
  );

  test('a line that a macro turns into a comment may stand between a directive and its loop', () => {
    const { notes, directives } = toOpenMp({
      'a.F90':
        '#define HOST !!!\nsubroutine f(a)\nreal a(9)\n!$acc parallel loop\nHOST do\ndo i = 1, 9\na(i) = 0\nend do\n!$acc end parallel do\nend\n',
    });
    expect([notes, directives]).toEqual([[], ['target teams distribute parallel do simd']]);
  });

  test.each([
    ['its own', '!$acc data copy(b)\n! note\nblock\nt = 1\nend block\ns = t\n!$acc end data'],
    ['an array assignment’s', '!$acc kernels copy(b)\nb = 0\nb = b + 1\n!$acc end kernels'],
  ])('a region does not start with %s `block`, which would end it', (_, body) => {
    expect(inFortran(body).text).toMatch(/target data map\(tofrom: b\)\ncontinue\n(?:! note\n)?block\n/);
  });

  test('a lambda outside every function can be a device routine', () => {
    const { notes, directives } = toOpenMp({
      'a.cpp':
        '#pragma acc routine vector\nauto fill = [](double *a, int n) {\n#pragma acc loop vector\nfor (int i = 0; i < n; i++) a[i] = 0;\n};\n',
    });
    expect([notes, directives]).toEqual([[], ['simd']]);
  });

  test('comments, strings and a program’s own `acc_` names are left alone', () => {
    const text = '// #pragma acc wait\nconst char *s = "acc_wait(1)";\nint acc_total(int acc_x) { return acc_x; }\n';
    expect(toOpenMp({ 'a.c': text })).toMatchObject({ text, notes: [] });
  });
});

test('a routine that OpenMP lacks stops the build', () => {
  const { text, notes } = inC('q = acc_hostptr(p);');
  expect(notes).toMatchObject([{ severity: 'blocker', code: 'acc-runtime', line: 6 }]);
  expect(text).toMatch(/#error.*\nq = acc_hostptr\(p\);/);
});

test('project rules come ahead of the built-in ones, and reach clauses', () => {
  const renames = new Map([
    ['acc_hostptr', 'host_of'],
    ['old', 'grid'],
  ]);
  const { text, notes } = toOpenMp(
    { 'a.c': 'int old[9];\nvoid f(void *p) {\n#pragma acc update self(old)\nacc_hostptr(p);\n}\n' },
    { renames },
  );
  expect(text).toBe('int grid[9];\nvoid f(void *p) {\n#pragma omp target update from(grid)\nhost_of(p);\n}\n');
  expect(notes).toEqual([]);
});

test('`end parallel loop` closes a `parallel`, as NVIDIA’s compiler allows', () => {
  const { directives, notes } = inFortran(
    '!$acc parallel\n!$acc loop\ndo i = 1, n\nb(i) = 0\nend do\n!$acc end parallel loop',
  );
  expect(notes).toEqual([]);
  expect(directives).toEqual(['target teams distribute parallel do simd']);
});

test.each([
  ['an interface', 'interface\nsubroutine g()\n!$acc routine\nend subroutine\nend interface'],
  ['a type', 'type t\ninteger :: n\nend type'],
])('a main program without a header may start with %s', (_, opening) => {
  const { text, notes } = toOpenMp({ 'a.f90': `${opening}\ninteger :: k\nk = acc_get_default_async()\nend\n` });
  expect(notes).toEqual([]);
  expect(text.indexOf('use pw_offload_a')).toBeLessThan(text.indexOf(opening.split('\n')[0]));
  expect(text).toContain('only: pw_default_queue');
});

test('a local hides a variable that the file declares', () => {
  const { directives } = toOpenMp({
    'a.c':
      'float *b;\n#pragma acc declare deviceptr(b)\nvoid f(float a[9]) {\nfloat b = 1;\n#pragma acc serial copy(a[0:9])\na[0] = b;\n}\n',
  });
  expect(directives).toEqual(['target map(tofrom: a[0:9])']);
});

test('a target region never holds the labelled end of a loop round it', () => {
  const port = (last) =>
    inFortran(`!$acc kernels\ndo 30 j = 2, n\ndo i = 1, n\na(i, j) = a(i, j - 1)\nend do\n${last}\n!$acc end kernels`)
      .text;
  expect(port('b(j) = 1\n30 continue')).toMatch(/b\(j\) = 1\n!\$omp end target\n30 continue/);
  expect(port('30 b(j) = 1')).toMatch(/!\$omp target.*\ndo 30 j/);
});

test.each(['real function total(x)', 'function total(x)', 'real function f(x) result(total)'])(
  'the result of `%s` comes back from `kernels`',
  (header) => {
    const { directives } = toOpenMp({
      'a.f90': `${header}\nreal :: x(9)\ntotal = 0\n!$acc kernels\ndo i = 1, 9\ntotal = total + x(i)\nend do\n!$acc end kernels\nend\n`,
    });
    expect(directives).toEqual([
      'target teams distribute parallel do simd reduction(+:total) map(to: x) map(tofrom: total)',
    ]);
  },
);

test('a name that `implicit none` shows to be another module’s comes back from `kernels`', () => {
  const { directives } = toOpenMp({
    'a.f90':
      'subroutine f()\nuse unseen\nimplicit none\ninteger :: i\n!$acc kernels\ndo i = 1, 9\ntotal = total + i\nend do\n!$acc end kernels\nend\n',
  });
  expect(directives.join()).toContain('reduction(+:total) map(tofrom: total)');
});

test.each([
  ['a reference', 'double &other = t;', 'return other;'],
  ['a lambda', 'auto get = [&] { return t; };', 'return get();'],
  ['an aggregate', 'Holder holder{t};', 'return holder.value;'],
])('a value that only %s reads later comes back from `kernels`', (_, before, after) => {
  const port = (statement) =>
    toOpenMp({
      'a.cpp': `double a[9];\ndouble f() {\ndouble t;\n${before}\n#pragma acc kernels\nfor (int i = 0; i < 9; i++) { ${statement} }\n${after}\n}\n`,
    }).directives.join();
  expect(port('t += a[i];')).toContain('reduction(+:t) map(tofrom: t)');
  expect(port('t = a[i]; a[i] = t * t;')).toContain('lastprivate(t) map(tofrom: t)');
});

test('a temporary that is set under an `#if` starts with the host’s value', () => {
  const { directives } = inC(
    't = 2;\n#pragma acc parallel loop\nfor (i = 0; i < n; i++) {\n#ifdef VARYING\nt = b[i];\n#endif\na[i] = t;\n}',
  );
  expect(directives).toEqual(['target teams distribute parallel for firstprivate(t)']);
});

test('an atomic update of an iteration’s own variable keeps the loop off the lanes', () => {
  const { directives } = inC(
    '#pragma acc parallel loop\nfor (i = 0; i < n; i++) { int k = 0;\n#pragma acc atomic\nk++;\na[i] = k; }',
  );
  expect(directives[0]).toBe('target teams distribute parallel for');
});

test('a region that takes an address is not split', () => {
  const { directives } = inC(
    '#pragma acc kernels\n{ double *own = &t; t = 1;\nfor (i = 0; i < n; i++) a[i] = t;\nb[0] = *own; }',
  );
  expect(directives.filter((one) => one.startsWith('target'))).toHaveLength(1);
});

test('the support module of an included procedure stands in the file that is compiled', () => {
  const files = {
    'a.F90': 'module m\ncontains\n#include "step.f90"\nend module\n',
    'step.f90': 'subroutine step(v)\n!$acc update self(v%p)\nend subroutine\n',
  };
  const { texts, notes } = toOpenMp(files);
  expect(notes).toEqual([]);
  expect(texts['a.F90']).toMatch(/^module pw_offload_step\n.*\nend module pw_offload_step\nmodule m\n/);
  expect(texts['step.f90']).toMatch(/^subroutine step\(v\)\nuse pw_offload_step, only: pw_on_storage\n/);
  expect(toOpenMp({ ...files, 'b.F90': files['a.F90'] }).notes).toMatchObject([{ severity: 'blocker' }]);
});

test('a scalar that each gang keeps for its own iteration is refused', () => {
  const port = (gangs, statement) =>
    inC(
      `t = 1;\n#pragma acc parallel loop gang num_gangs(${gangs})\nfor (i = 0; i < n; i++) { ${statement} a[i] = t; }`,
    ).notes;
  expect(port('n', 't += i;')).toMatchObject([
    { severity: 'blocker', message: expect.stringContaining('its own `t`') },
  ]);
  expect(port('n', 'if (b[i]) t = 1;')).toEqual([]);
});
