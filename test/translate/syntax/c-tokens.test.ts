import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lexC } from '../../../main/translate/syntax/c-lexer';
import { Locals } from '../../../main/translate/syntax/locals';
import { TokenStore } from '../../../main/translate/syntax/token-writer';
import { NONE } from '../../../main/translate/syntax/tokens';
import { WordTable } from '../../../main/translate/syntax/word-table';

const SEEDED = { seed: 7, numRuns: 2000 };
const runsOf = (words) => fc.array(fc.constantFrom(...words), { maxLength: 12 });

test('each word comes back whole, whatever space or comment follows it', () => {
  const words = ['a', 'Aa', 'BB', 'caf\xe9', '\xe9', '1', '1e+3', '.5f', "1'000", 'u8"a b"', "L'x'", 'R"(")"'];
  words.push('<<<', '->', '+', '.', '(', ']', '/', '"//"');
  const gaps = fc.constantFrom(' ', '\t', '\r\n', ' /* x */', ' // x\n', ' \\\n');
  fc.assert(
    fc.property(runsOf(words), gaps, (run, gap) => void expect(lexC(run.join(gap)).code.words).toEqual(run)),
    SEEDED,
  );
});

test('runs that share a store keep their own brackets when it grows', () => {
  const store = new TokenStore();
  const runs = [3, 5000, 1, 40_000].map((depth) => lexC('('.repeat(depth) + ')'.repeat(depth), store).code);
  expect(runs.map((tokens) => tokens.partner(0))).toEqual([5, 9999, 1, 79_999]);
});

test('a table finds its words in code and in directives, and not in comments', () => {
  const store = new TokenStore();
  const { code, directives } = lexC('#define A one\nint two; // one\nint one;', store);
  const table = new WordTable(store.vocabulary, Object.entries({ one: 1, two: 2, absent: 3 }));
  const found = [];
  for (const tokens of [directives[0].tokens, code])
    table.visit(tokens, { from: 0, to: tokens.length }, (at, value) => found.push([at, value]));
  expect(found.join(' ')).toBe('1,1 1,2 4,1');
});

test('a name resolves alike whether or not its function was parsed first', () => {
  const pieces = ['x', 'x', 'int', 'T', 'const', '*', '&', ',', ';', '= 1', '(y)', '[2]', 'T<int>', 'struct {}', '::'];
  pieces.push('__align__(8)', 'decltype(y)', '[[a]]', 'return', 'for (int x : y)', '= [](T x) {}', '{ }', '. y');
  fc.assert(
    fc.property(runsOf(pieces), (run) => {
      const { code } = lexC(`${run.join(' ')} ;`);
      const locals = () => new Locals(code, { from: 0, to: code.length }, NONE);
      const parsed = locals();
      const declared = parsed.byName.get('x') ?? [];
      for (const { declarator } of declared)
        expect(locals().resolve(declarator.name)).toEqual(parsed.resolve(declarator.name));
    }),
    { ...SEEDED, numRuns: 10_000 },
  );
});
