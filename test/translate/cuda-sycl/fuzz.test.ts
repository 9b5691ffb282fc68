import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readSources } from '../../support/port-text';
import { portTexts } from './port-text';

const SETTINGS = { seed: 20270101, numRuns: 400 };
const SOURCES = Object.values(readSources('test/cases/cuda'));
const PLAIN = [
  ...'(){}[]<>;,=*&?:\n\\"\''.split(''),
  '/*',
  '*/',
  '//',
  '::',
  'R"(',
  'int',
  'x',
  '1',
  'if',
  'for',
  'return',
].concat(['template', 'struct', 'else', '\n#define M', '\n#if', '\n#else\n', '\n#endif\n', '##', '\r\n', '\xe9']);
const CUDA = [
  '<<<',
  '>>>',
  '__global__',
  '__device__',
  '__shared__',
  '__constant__',
  'extern',
  '__syncthreads()',
].concat([
  'threadIdx.x',
  'asm(',
  '"mov.u32 %0, %1;"',
  'cudaMemcpyToSymbol(',
  '__launch_bounds__',
  'texture',
  'volatile',
]);
const soupOf = (words) => fc.array(fc.constantFrom(...words), { maxLength: 80 }).map((parts) => parts.join(' '));

function expectSoundEdits(text) {
  let reached = 0;
  for (const { start, end, text: replacement } of portTexts({ 'a.cu': text }).edits.get('a.cu')) {
    if (!(reached <= start && start <= end && end <= text.length) || /undefined|NaN/.test(replacement))
      expect.fail(`${start} to ${end}: ${replacement}`);
    reached = end;
  }
}

test('any run of tokens gets edits that lie in order within the file', () => {
  fc.assert(fc.property(soupOf([...PLAIN, ...CUDA]), expectSoundEdits), SETTINGS);
});

test('so does a real program with a piece cut out and tokens put in', () => {
  const damaged = fc
    .tuple(fc.constantFrom(...SOURCES), fc.nat(), fc.nat(60), fc.constantFrom('', ...PLAIN, ...CUDA))
    .map(
      ([text, at, length, word]) => text.slice(0, at % text.length) + word + text.slice((at % text.length) + length),
    );
  fc.assert(fc.property(damaged, expectSoundEdits), SETTINGS);
});

test('a file with no GPU code comes out identical', () => {
  const isKept = (text) => void expect(portTexts({ 'a.cpp': text }).files['a.cpp']).toBe(text);
  fc.assert(fc.property(soupOf(PLAIN.filter((word) => word !== '<')), isKept), SETTINGS);
});

// Quadratic work on these would run for minutes and so pass the test's time limit.
test.each([
  '(',
  '{',
  '<',
  'a<',
  'k<<<',
  'if (x) ',
  '#if 1\n',
  '__shared__ ',
  '/*',
  'x = threadIdx.x;',
  '__syncthreads();',
  '{ int y = threadIdx.x; if (y) return; __syncthreads(); }',
  '\n#pragma unroll\nfor (int i = threadIdx.x; i < x; i++) __syncthreads();\n',
])('a kernel that repeats %j thousands of times is ported', (piece) =>
  expectSoundEdits(`__global__ void k(int x) {\n${piece.repeat(400_000 / (piece.length + 7))}\n}`),
);
