import fc from 'fast-check';
import { expect, test } from 'vitest';
import { facingLine, foldsOf, hunkAt, lengthOf, stretchAt, unfoldedParts } from '../../renderer/diff/layout';
import { changedWords } from '../../renderer/diff/words';
import { wrappingOf } from '../../renderer/diff/wrapping';

/** Hunks from [unchanged lines before it, lines in the original, lines in the port, is a rename]. */
function diffOf(steps) {
  let [original, current] = [0, 0];
  const hunks = steps.map(([gap, before, after, rename], id) => ({
    id,
    rename: rename && before === after,
    original: { from: (original += gap), to: (original += before) },
    current: { from: (current += gap), to: (current += after) },
  }));
  return { hunks, lines: original + 20 };
}

test('lines face each other across hunks of different lengths', () => {
  const { hunks } = diffOf([
    [2, 1, 3],
    [2, 2, 0],
  ]);
  expect([1, 2, 4, 5, 7].map((line) => facingLine(hunks, 'current', line))).toEqual([1, 2, 2, 3, 7]);
  expect(hunkAt(hunks, 'current', 7)).toBe(hunks[1]);
  expect(hunkAt(hunks, 'current', 6)).toBeUndefined();
});

test('hiding renames folds them away and counts them', () => {
  const { hunks, lines } = diffOf([
    [10, 1, 1, true],
    [2, 1, 1, true],
    [10, 1, 2],
  ]);
  expect(foldsOf(hunks, lines, [], (hunk) => hunk.rename)).toEqual([
    { original: { from: 0, to: 21 }, current: { from: 0, to: 21 }, renames: 2 },
    { original: { from: 28, to: 45 }, current: { from: 29, to: 46 }, renames: 0 },
  ]);
});

test('a fold hides only unchanged lines and renames, and every other line of a hunk is drawn once', () => {
  const step = fc.tuple(fc.nat(12), fc.nat(6), fc.nat(6), fc.boolean()).filter(([, a, b]) => a + b > 0);
  fc.assert(
    fc.property(fc.array(step), fc.nat(60), (steps, keep) => {
      const { hunks, lines } = diffOf(steps);
      const folds = foldsOf(hunks, lines, [{ from: keep, to: keep + 1 }], (hunk) => hunk.rename);
      expect(stretchAt(folds, 'original', keep)).toBeUndefined();
      for (const hunk of hunks) {
        const { from, to } = hunk.current;
        const shown = Array.from({ length: to - from }, (_, row) => from + row).filter(
          (line) => !stretchAt(folds, 'current', line),
        );
        if (!hunk.rename) expect(shown).toHaveLength(to - from);
        expect(unfoldedParts(hunk, folds).reduce((sum, part) => sum + lengthOf(part.current), 0)).toBe(shown.length);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('only the words that changed are marked', () => {
  const texts = { original: 'y = sqrtf(x) + 1;', current: 'y = sycl::sqrt(x) + 1;' };
  const marked = (side) => changedWords(texts, side).map((span) => texts[side].slice(...span));
  expect([marked('original'), marked('current')]).toEqual([['sqrtf'], ['sycl::sqrt']]);
});

test('a word that does not fit moves to the next row, and a very long one is cut', () => {
  expect(wrappingOf('call(first, second)', 14)).toEqual({ rows: 2, indent: 4, moved: [[12, 15]] });
  expect(wrappingOf('x'.repeat(100), 40)).toEqual({ rows: 3, indent: 4, moved: [] });
  expect(wrappingOf('\t\tab', 9).rows).toBe(2);
});
