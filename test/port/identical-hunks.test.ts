import { describe, expect, test } from 'vitest';
import { revert, saveFile, setReviewed, viewFile } from '../../main/port';
import { ported } from '../support/ports';

const waitIn = (name: string) => `void ${name}() {\n  cudaDeviceSynchronize();\n}\n\n`;
const LAYOUTS = {
  'in functions of their own': ['a', 'b', 'c'].map(waitIn).join(''),
  'among identical lines': `void all() {\n${'  cudaDeviceSynchronize();\n  step();\n'.repeat(3)}}\n`,
};

async function threeIdenticalHunks(text: string) {
  const project = await ported({ 'a.cu': `#include <cuda_runtime.h>\n\n${text}` });
  const { out, open } = project;
  // The first hunk includes HIP's header.
  const hunks = () => viewFile(open(), 'a.cpp').hunks.slice(1);
  const typedIn = (index: number) => {
    const lines = out.read('a.cpp').split('\n');
    lines[hunks()[index].current.from] += ' // mine';
    return lines.join('\n');
  };
  return {
    ...project,
    hunks,
    marks: () => hunks().map(({ reviewed }) => reviewed),
    review: (index: number) => setReviewed(open(), 'a.cpp', true, [hunks()[index].id]),
    changes: {
      edited: (index: number) => saveFile(open(), 'a.cpp', typedIn(index)),
      'edited elsewhere': (index: number) => out.write('a.cpp', typedIn(index)),
      reverted: (index: number) => revert(open(), 'a.cpp', 'original', hunks()[index].id),
    },
  };
}

describe.each(Object.entries(LAYOUTS))('identical hunks %s', (_, text) => {
  test.each(['edited', 'edited elsewhere', 'reverted'])('keep their own marks when one is %s', async (how) => {
    const { marks, review, changes } = await threeIdenticalHunks(text);
    review(0);
    review(2);
    changes[how](0);
    expect(marks()).toEqual([false, false, true]);
  });

  test('keep their own marks when they are edited alike', async () => {
    const { marks, review, changes } = await threeIdenticalHunks(text);
    changes.edited(1);
    review(1);
    changes.edited(0);
    expect(marks()).toEqual([false, true, false]);
  });

  test('do not take a request for one that has changed', async () => {
    const { out, open, hunks, marks, changes } = await threeIdenticalHunks(text);
    const [{ id }] = hunks();
    changes.edited(0);
    const edited = out.read('a.cpp');
    expect(() => revert(open(), 'a.cpp', 'original', id)).toThrow('has changed since it was shown');
    expect(() => setReviewed(open(), 'a.cpp', true, [id])).toThrow('has changed since it was shown');
    expect(out.read('a.cpp')).toBe(edited);
    expect(marks()).toEqual([false, false, false]);
  });
});

test('a new identical hunk in the source takes no mark', async () => {
  const { source, port, marks, review } = await threeIdenticalHunks(LAYOUTS['in functions of their own']);
  review(0);
  source.edit('a.cu', 'void a', `${waitIn('first')}void a`);
  await port();
  expect(marks()).toEqual([false, true, false, false]);
});

test('marks that number identical hunks are read, and stay put through an edit', async () => {
  const { out, marks, changes } = await threeIdenticalHunks(LAYOUTS['in functions of their own']);
  changes.edited(0);
  out.write('.portwright/review.json', JSON.stringify({ version: 1, reviewed: { 'a.cpp': ['3d1d09d1f019'] } }));
  expect(marks()).toEqual([false, true, false]);
  changes.edited(1);
  expect(marks()).toEqual([false, false, false]);
});

test('an edit is saved though the marks cannot be read', async () => {
  const { out, open } = await ported({ 'a.cu': waitIn('a') });
  out.write('.portwright/review.json', '{');
  expect(() => saveFile(open(), 'a.cpp', '// mine\n')).toThrow('review.json is damaged');
  expect(out.read('a.cpp')).toBe('// mine\n');
});
