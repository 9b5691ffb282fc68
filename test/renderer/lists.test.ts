import { expect, test } from 'vitest';
import { rowsOf } from '../../renderer/files/rows';
import { bestMatches } from '../../renderer/palette/match';
import { KINDS, withValue } from '../../renderer/settings/fields';

test('the tree shows what lies in open folders', () => {
  const paths = ['a/b/one.c', 'a/c/two.c', 'a/three.c', 'ab/four.c', 'five.c'];
  const rows = rowsOf(paths, (folder) => folder !== 'a/b');
  expect(rows.map(({ path, depth }) => `${depth} ${path}`)).toEqual([
    '0 a',
    '1 a/b',
    '1 a/c',
    '2 a/c/two.c',
    '1 a/three.c',
    '0 ab',
    '1 ab/four.c',
    '0 five.c',
  ]);
});

test("quick open prefers a name's start to a folder's name to scattered letters", () => {
  const paths = ['src/matrix_init.c', 'main/util.c', 'README', 'src/domain.c', 'src/main.cpp'];
  expect(bestMatches(paths, (path) => path, 'Main')).toEqual([
    'src/main.cpp',
    'src/domain.c',
    'main/util.c',
    'src/matrix_init.c',
  ]);
});

test('arguments survive their text box', () => {
  const words = ['--size=5', 'two words', '$HOME', '*.dat', "it's", 'a;b', ''];
  expect(KINDS.words.read(KINDS.words.write(words))).toEqual(words);
  expect(() => KINDS.words.read('-n 2 > log')).toThrow('not a shell command');
});

test('emptying the last box of a group removes the group', () => {
  const host = withValue({ id: 'lumi' }, 'slurm.account', 'x');
  expect(host).toEqual({ id: 'lumi', slurm: { account: 'x' } });
  expect(withValue(host, 'slurm.account', undefined)).toEqual({ id: 'lumi' });
});
