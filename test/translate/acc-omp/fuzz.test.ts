import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toOpenMp } from '../../support/openmp';

const SETTINGS = { seed: Number(process.env.FUZZ_SEED ?? 6), numRuns: Number(process.env.FUZZ_RUNS ?? 1200) };
const programs = [
  'test/cases/openacc',
  'test/cases/openacc-features',
  'test/cases/cpu-openmp',
  'resources/samples/heat-openmp',
].flatMap((folder) =>
  fs
    .readdirSync(folder, { recursive: true })
    .filter((file) => /\.(?:c|cpp|f|f90)$/i.test(file))
    .map((file) => [file.replace(/.*\//, ''), fs.readFileSync(`${folder}/${file}`, 'latin1')]),
);
const PIECES = [
  ...'( ) [ ] { } , ; : :: & % * = => " \' \\ ! # < > . -> 0 end do if else for contains routine'.split(' '),
  ...['\n', '\r\n', '\n#if A\n', '\n#else\n', '\n#endif\n', '\n#define M(x) ', '_Pragma("acc loop")', '\n     &'],
  ...['kernels', 'loop', 'data copy(a)', 'end data', 'atomic', 'declare create(n)', 'routine'].flatMap((one) => [
    `\n#pragma acc ${one}\n`,
    `\n!$acc ${one}\n`,
  ]),
  ...['\n#pragma omp parallel for\n', '\n!$omp parallel do\n', '\n!$omp end parallel\n', 'acc_copyin(', 'use openacc'],
  ...[
    '\n#elif B\n',
    '\n#if 0\n',
    '\n#ifndef _OPENACC\n',
    '\n#define i do j = 1, 2; do\n',
    '\n#define a(x) for (;;)\n',
    'return',
  ],
];

const damaged = fc
  .tuple(
    fc.constantFrom(...programs),
    fc.array(fc.tuple(fc.nat(), fc.nat(40), fc.constantFrom('', ...PIECES)), { minLength: 1, maxLength: 4 }),
  )
  .map(([[name, text], changes]) => {
    const change = (current, [place, length, piece]) => {
      const at = place % current.length;
      return current.slice(0, at) + piece + current.slice(at + (piece ? 0 : length));
    };
    return [name, changes.reduce(change, text)];
  });

test('damaged programs never crash the translator, and keep no directive without a blocker', () => {
  fc.assert(
    fc.property(damaged, ([name, text]) => {
      const { text: ported, notes, edits } = toOpenMp({ [name]: text });
      expect(edits.filter(({ start, end }, at) => start > end || start < (edits[at - 1]?.end ?? 0))).toEqual([]);
      const sentinel = name.endsWith('.f')
        ? /^[!c*]\$acc /im
        : /\.f90$/i.test(name)
          ? /^ *!\$acc /im
          : /(?<!\\\n)^ *#pragma acc /m;
      const isInComment = name.includes('.c') && /\/\*(?:(?!\*\/)[^])*#pragma acc/.test(ported);
      if (sentinel.test(ported) && !isInComment) expect(notes.map(({ severity }) => severity)).toContain('blocker');
    }),
    SETTINGS,
  );
});

test('any run of pieces without a directive comes out identical', () => {
  const plain = PIECES.filter((piece) => !/acc|omp/i.test(piece));
  fc.assert(
    fc.property(
      fc.constantFrom('a.c', 'a.f', 'a.f90'),
      fc.array(fc.constantFrom(...plain, ' acc ', ' acc_x ')),
      (name, pieces) => {
        const text = pieces.join(' ');
        expect(toOpenMp({ [name]: text })).toMatchObject({ text, notes: [] });
      },
    ),
    SETTINGS,
  );
});

// At these sizes a quadratic pass runs for minutes, and so meets the test's time limit.
const MANY = Number(process.env.FUZZ_SIZE ?? 20_000);
const repeated = (text, count = MANY) => Array.from({ length: count }, (_, at) => text.replaceAll('@', at)).join('');
const C_LOOP = 'for (int i = 0; i < 9; i++) a[i] = @;\n';
const FORTRAN_LOOP = 'do i = 1, 9\na(i) = @\nend do\n';

test.each([
  ['C functions', 'a.c', () => repeated(`void f@(int a[9]) {\n#pragma acc kernels\n${C_LOOP}}\n`, MANY / 4)],
  [
    'C constructs in one function',
    'a.c',
    () => `void f(int a[9]) {\n${repeated(`#pragma acc parallel loop\n${C_LOOP}`, MANY / 4)}}`,
  ],
  [
    'Fortran procedures',
    'a.f90',
    () => repeated(`subroutine f@(a)\nreal a(9)\n!$acc kernels\n${FORTRAN_LOOP}!$acc end kernels\nend\n`, MANY / 4),
  ],
  [
    'Fortran constructs in one procedure',
    'a.f90',
    () => `real a(9)\n${repeated(`!$acc parallel loop\n${FORTRAN_LOOP}`, MANY / 4)}end\n`,
  ],
  [
    'host loops',
    'a.c',
    () => `int a[9];\n${repeated(`void f@() {\n#pragma omp parallel for\n${C_LOOP}}\n`, MANY / 4)}`,
  ],
  ['continuation lines', 'a.f90', () => `!$acc update self(${repeated('a@, &\n!$acc ')}b)\nend\n`],
  ['clauses', 'a.c', () => `void f() {\n#pragma acc enter data ${repeated('copyin(a@) ')}\n}`],
  ['open brackets', 'a.c', () => `void f() {\n#pragma acc kernels copy${repeated('(')}\n${repeated('{(')}`],
  [
    'nested C loops',
    'a.c',
    () => `void f(int a[9]) {\n#pragma acc kernels\n${repeated('for (int i@ = 0; i@ < 9; i@++)\n', 2000)}a[0] = 1;\n}`,
  ],
  [
    'nested Fortran loops',
    'a.f90',
    () =>
      `real a(9)\n!$acc kernels\n${repeated('do i@ = 1, 9\n', 2000)}a(1) = 0\n${repeated('end do\n', 2000)}!$acc end kernels\nend\n`,
  ],
  [
    'nested subscripts',
    'a.f90',
    () => `real a(9)\n!$acc kernels\na(1) = ${repeated('a(')}1${repeated(')')}\n!$acc end kernels\nend\n`,
  ],
  ['nested runtime calls', 'a.c', () => `void f() {\n${repeated('acc_copyin(')}p${repeated(', 1)')};\n}`],
  [
    'temporaries',
    'a.c',
    () => `void f(int a[9]) {\n#pragma acc kernels\nfor (int i = 0; i < 9; i++) {\n${repeated('a[i] = x@ = i;\n')}}}`,
  ],
  ['unclosed constructs', 'a.f90', () => `real a(9)\n${repeated('!$acc data copy(a)\n', MANY / 4)}end\n`],
  [
    'macros that double',
    'a.c',
    () => `${repeated('#define m@(x) m1@(x) m1@(x) m@(x)\n', 200)}void f() {\n#pragma acc kernels\nm1(a);\n}`,
  ],
])('very many %s are ported or refused', (_, name, make) => {
  const text = make();
  expect(toOpenMp({ [name]: text }).text.length).not.toBe(text.length);
});
