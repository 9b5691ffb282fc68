import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { EDITORS, PARSERS, PLAIN } from '../support/parsers';

const SETTINGS = { seed: 20270102, numRuns: 2000 };
const soupOf = (words) =>
  fc.array(fc.constantFrom(...words), { maxLength: 40, size: 'max' }).map((all) => all.join(''));

test.each(Object.entries(PARSERS).filter(([name]) => !(name in EDITORS)))(
  '%s: any text is read without a crash',
  (_, [parse, opening, listed]) => {
    const isRead = (text) => void expect(() => parse(opening + text)).not.toThrow();
    fc.assert(fc.property(soupOf([...PLAIN, ...listed.split('|')]), isRead), { ...SETTINGS, numRuns: 300 });
  },
);

describe.each(Object.entries(EDITORS))('%s', (_, [editsOf, opening, listed]) => {
  const pieces = listed.split('|');

  function expectSoundEdits(text) {
    let reached = 0;
    for (const { start, end, text: replacement } of editsOf(text)) {
      if (!(reached <= start && start <= end && end <= text.length) || /undefined|NaN|native code/.test(replacement))
        expect.fail(`${start} to ${end}: ${replacement}`);
      reached = end;
    }
  }

  test('any text gets edits that lie in order within it', () => {
    const isSound = (text) => expectSoundEdits(opening + text);
    fc.assert(fc.property(soupOf([...PLAIN, ...pieces]), isSound), SETTINGS);
  });

  test('a text with nothing of a GPU gets none', () => {
    const isKept = (text) => editsOf(text).every(({ rule }) => rule === 'build-compiler');
    fc.assert(fc.property(soupOf(PLAIN), isKept), SETTINGS);
  });

  test('no piece overflows the stack when it is repeated 16,000 times', () => {
    for (const piece of [...PLAIN, ...pieces]) expectSoundEdits(opening + piece.repeat(16_000));
  });
});
