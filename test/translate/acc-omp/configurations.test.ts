import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { inC, inFortran, LOOP, toOpenMp } from '../../support/openmp';

const EXCHANGED =
  '#ifdef X\ndo i = 1, 9\ndo j = 1, n\n#else\ndo j = 1, n\ndo i = 1, 9\n#endif\na(i, j) = 1\nend do\nend do';

describe('an `#if` that cuts through a construct', () => {
  test('leaves one directive where every branch asks for the same', () => {
    const { directives, notes } = inFortran(`!$acc parallel loop collapse(2)\n${EXCHANGED}\nprint *, s`);
    expect(directives).toEqual(['target teams distribute parallel do simd collapse(2)']);
    expect(notes).toEqual([]);
  });

  test('gets a directive for each branch where they differ', () => {
    const { text } = inC(
      '#pragma acc parallel loop\n#ifndef X\nfor (i = 0; i < 9; i++) a[i] = 1;\n#else\nfor (i = 0; i < 9; i++) { t = i; a[i] = t; }\n#endif',
    );
    expect(text).toContain(`#ifndef X\n#pragma omp ${LOOP}\n#else\n#pragma omp ${LOOP} private(t)\n#endif\n#ifndef X`);
  });

  test('goes from a directive in which it only chooses a queue', () => {
    const { text } = inFortran(
      '!$acc update self(b) &\n#ifdef X\n!$acc&\n#else\n!$acc& async(1)\n#endif'.replaceAll('\n', '\r\n'),
    );
    expect(text).toContain('!$omp target update from(b)');
    expect(text).not.toMatch(/[#&]/);
  });

  test('keeps its guard of OpenACC, as one of OpenMP', () => {
    const { text } = inFortran(
      '#ifdef _OPENACC\n!$acc parallel loop\ndo i = 1, n\n#else\ndo i = 2, 3\n#endif\nb(i) = 1\nend do',
    );
    expect(text).toContain('#ifdef _OPENMP\n!$omp target teams distribute parallel do simd\ndo i = 1, n\n#else\ndo i');
  });

  test('is not asked where OpenACC settles it', () => {
    const { directives, notes } = inFortran(
      '!$acc parallel loop\ndo i = 1, n\nb(i) = 1\n#if defined(X) && !defined(_OPENACC)\nend do\ndo i = 1, n\n#endif\nb(i) = 2\nend do\n!$acc end parallel loop',
    );
    expect([directives.length, notes]).toEqual([1, []]);
  });

  test('may put another branch’s code between a directive and its loop', () => {
    const { text, notes } = inC(
      '#ifdef X\n#pragma acc parallel loop\n#else\nt = 1;\n#endif\nfor (i = 0; i < 9; i++) a[i] = 1;',
    );
    expect([text, notes]).toEqual([expect.stringContaining(`#ifdef X\n#pragma omp ${LOOP}\n#else`), []]);
  });

  test('stops only the builds that it leaves malformed', () => {
    const { text, notes } = inFortran(
      '#ifdef X\ndo i = 1, n\n#else\n!$acc serial\ndo i = 1, n\n#endif\nend do\n!$acc end serial',
    );
    expect(text).toMatch(/#ifdef X\nPortwright stop.*\n!\$acc end serial\n#else\n!\$omp end target\n#endif/);
    expect(notes[0].message).toContain('only some builds');
  });

  test('is blocked where there are too many configurations', () => {
    const loop = (name) => `!$acc parallel loop\n${EXCHANGED.replace('X', name)}`;
    const codes = (names) => inFortran(names.map(loop).join('\n')).notes.map(({ code }) => code);
    expect(codes([...'ABCDEAB'])).toEqual([]);
    expect(codes([...'ABCDEF'])).toContain('acc-limit');
  });
});

test('a clause names a variable only in the builds that declare it', () => {
  const loop = 'do i = 1, n\n#ifdef X\nu = i\nb(i) = u\n#endif\nend do';
  expect(inFortran(`#ifdef X\nreal :: u\n#endif\n!$acc parallel loop\n${loop}`).text).toMatch(
    /#ifdef X\n.*private\(u\)\n#else\n.*simd\n#endif\n/,
  );
  const body = 'for (i = 0; i < 9; i++) {\n#ifdef X\nu = i; a[i] = u;\n#endif\n}';
  expect(inC(`#ifdef X\nint u;\n#endif\n#pragma acc parallel loop\n${body}`).directives).toHaveLength(2);
});

test('an array assignment stays one in the build that shares it among host threads', () => {
  const { text } = inFortran(
    '#ifdef X\n!$acc kernels\n#else\n!$omp workshare\n#endif\nb = 0\n#ifdef X\n!$acc end kernels\n#else\n!$omp end workshare\n#endif',
  );
  expect(text).toMatch(/#ifdef X\nblock\n[^#]*#else\nb = 0\n#endif/);
});

test('the end of a host loop directive goes where only its start has a guard', () => {
  const { directives } = inFortran(
    '#ifdef _OPENACC\n!$acc parallel loop\n#else\n!$omp parallel do\n#endif\ndo i = 1, n\nb(i) = 0\nend do\n!$omp end parallel do',
  );
  expect(directives).not.toContain('end parallel do');
});

test('each build of a port is the port of that build’s own source', () => {
  const name = fc.constantFrom('X', 'Y');
  const opening = fc.tuple(fc.constantFrom('#ifdef ', '#ifndef ', '#if defined '), name).map((two) => two.join(''));
  const either = (one, other = one) =>
    fc.tuple(opening, one, other).map(([head, first, second]) => `${head}\n${first}\n#else\n${second}\n#endif`);
  const head = fc.constantFrom(
    'do i = 1, n\ndo j = 1, n',
    'do j = 1, 9\ndo i = 2, n',
    'do j = 1, n\nt = j\ndo i = 1, n',
  );
  const statement = fc.constantFrom('a(i, j) = b(i)', 't = b(j)\na(i, j) = t', 's = s + a(i, j)');
  const clause = fc.constantFrom('copyin(b)', 'async(1)', 'copy(a)', 'if(n > 1)').map((one) => `!$acc& ${one} &`);
  const construct = fc
    .tuple(fc.constantFrom('kernels', 'parallel loop'), fc.option(either(clause)), either(head), statement)
    .map(([kind, clauses, heads, body]) =>
      [`!$acc ${kind} &`, clauses ?? [], '!$acc& wait', heads, body, 'end do\nend do', `!$acc end ${kind}`].flat(),
    );
  const built = (text, defined) =>
    execFileSync('cpp', ['-P', '-traditional', ...defined.map((one) => `-D${one}`)], { input: text, encoding: 'utf8' })
      .split('\n')
      .filter((line) => line.trim())
      .join('\n');
  const ported = (text) => toOpenMp({ 'a.F90': text }).text;
  fc.assert(
    fc.property(fc.array(construct, { minLength: 1, maxLength: 3 }), fc.subarray(['X', 'Y']), (parts, defined) => {
      const text = `subroutine f(n, a, b, s)\nreal :: a(n, n), b(n), s, t\n${parts.flat().join('\n')}\nend\n`;
      expect(built(ported(text), defined)).toBe(built(ported(built(text, defined)), []));
    }),
    { seed: 1, numRuns: 60 },
  );
});
