import { describe, expect, test } from 'vitest';
import { LOOP, toOpenMp } from '../../support/openmp';

describe('in C', () => {
  const ported = (macros, body) =>
    toOpenMp({ 'a.c': `${macros}\ndouble a[9][9];\ndouble f(void) {\ndouble s = 0, t;\n${body}\nreturn s;\n}\n` });
  const LOOPS = '#define EACH(i) for (int i = 0; i < 9; i++)\n#define ALL(i, j) EACH(i) EACH(j)';

  test('a macro may be the head of a loop, or of a nest', () => {
    expect(ported(LOOPS, '#pragma acc parallel loop\nEACH(i) { t = i; a[i][0] = t; }').directives).toEqual([
      `${LOOP} private(t)`,
    ]);
    const { text } = ported(LOOPS, '#pragma acc kernels\n{\nALL(i, j) {\ns += a[i][j];\n}\n}');
    expect(text).toContain(`#pragma omp ${LOOP} collapse(2) reduction(+:s) map(tofrom: s)\nALL(i, j) {`);
  });

  test('no directive goes between the loops of one macro', () => {
    const { directives, notes } = ported(LOOPS, '#pragma acc kernels\nALL(i, j) if (i) a[i][j] = a[i - 1][j];');
    expect([directives, notes[0].code]).toEqual([['target'], 'acc-serial-loop']);
  });

  test('a macro with several definitions does what each of them does', () => {
    const macros = '#ifdef X\n#define ADD(x) s += x\n#else\n#define ADD(x) s = s + (x)\n#endif';
    expect(ported(macros, '#pragma acc kernels\nfor (int i = 0; i < 9; i++) ADD(a[i][0]);').directives).toEqual([
      `${LOOP} reduction(+:s) map(tofrom: s)`,
    ]);
  });

  test('one that a build may leave empty stays a call', () => {
    const macros = '#ifdef X\n#define CHECK(x) if (!(x)) return 0\n#else\n#define CHECK(x)\n#endif';
    expect(ported(macros, '#pragma acc data copy(a)\n{ CHECK(s); }').notes).toEqual([]);
  });
});

describe('in Fortran', () => {
  const DO = 'target teams distribute parallel do simd';
  const ported = (macros, body, declarations = 'real :: a(9, 9), s, t') =>
    toOpenMp({
      'a.F90': `#include "m.h"\nsubroutine f(a, s)\n${declarations}\n${body}\nend\n`,
      'm.h': `${macros}\n`,
      'names.h': 'real :: a(9, 9), s\n',
    });
  const kernels = (statement) => `!$acc kernels\ndo i = 2, 9\n${statement}\nend do\n!$acc end kernels`;

  test('a macro shows the variables that it sets', () => {
    const adding = '#ifdef X\n#define ADD(x) s = s + x\n#else\n#define ADD(x) s = x + s\n#endif';
    expect(ported(adding, kernels('ADD(a(i, 1))')).directives[0]).toContain('reduction(+:s)');
    const setting = '#define SET(x) t = x; t = t * t';
    expect(ported(setting, kernels('SET(i)\na(i, 1) = t')).directives[0]).toContain('private(t)');
  });

  test('a macro for an element shows its dependences', () => {
    expect(ported('#define A(i) a(i, 1)', kernels('A(i) = A(i) + 1')).directives).toEqual([DO]);
    expect(ported('#define A(i) a(i, 1)', kernels('A(i) = a(i - 1, 1)')).directives[0]).not.toContain('teams');
  });

  test('an array assignment keeps its macro', () => {
    const { text } = ported('#define HALF(x) (x / 2)', '!$acc kernels\na = HALF(a)\n!$acc end kernels');
    expect(text).toContain('\na = HALF(a)\n');
  });

  test('macros may open and close loops', () => {
    const macros = '#define ALL do j = 1, 9; do i = 1, 9\n#define DONE end do; end do';
    const { text, notes } = ported(macros, '!$acc parallel loop collapse(2)\nALL\nt = i\na(i, j) = t\nDONE\ns = 1');
    expect([text, notes]).toEqual([expect.stringContaining(`!$omp ${DO} collapse(2) private(t)\nALL\n`), []]);
  });

  test('a type may be a macro, and declarations may come by `#include`', () => {
    const sum = kernels('s = s + a(i, 1)');
    for (const declarations of ['_RL a(9, 9)\n_RL s', '#include "names.h"'])
      expect(ported('#define _RL real*8', sum, declarations).directives[0]).toContain('reduction(+:s)');
  });

  test('a macro for the sentinel gets a blocker, since its lines would pass for comments', () => {
    const { notes } = ported('#define ON_DEVICE $acc', '!ON_DEVICE update self(a)');
    expect(notes).toMatchObject([{ code: 'acc-macro', file: 'm.h' }]);
  });

  test('a jump in a macro cannot release data ahead of itself', () => {
    const { notes } = ported('#define CHECK(x) if (x < 0) return', '!$acc data copy(a)\nCHECK(s)\n!$acc end data');
    expect(notes).toMatchObject([{ severity: 'blocker' }]);
  });
});

describe('a macro among the clauses', () => {
  const withMacros = (definitions) =>
    toOpenMp({
      'a.F90':
        'subroutine f(b, s)\nreal :: b(9)\n!$acc parallel loop SUM_OF(s) QUEUE\ndo i = 1, 9\ns = s + b(i)\nend do\nend\n',
      'acc.h': `#define SUM_OF(x) reduction(+:x)\n${definitions}`,
    });

  test('is put in if its definitions only tune', () => {
    const { directives, notes } = withMacros(
      '#if A\n#define QUEUE ONE\n#else\n#define QUEUE\n#endif\n#define ONE async(1)',
    );
    expect(directives).toEqual([expect.stringContaining('reduction(+:s)')]);
    expect(notes).toEqual([]);
  });

  test.each([
    ['differ', '#if A\n#define QUEUE seq\n#else\n#define QUEUE\n#endif', 'acc-macro'],
    ['are missing', '', 'acc-malformed'],
    ['go round', '#define QUEUE QUEUE', 'acc-malformed'],
  ])('gets a blocker if its definitions %s', (_, definitions, code) => {
    expect(withMacros(definitions).notes).toMatchObject([{ code, line: 3 }]);
  });
});
