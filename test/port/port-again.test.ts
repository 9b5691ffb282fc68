import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  conflictsOf,
  fileStates,
  openPort,
  originalLine,
  portProject,
  resolveConflict,
  revert,
  saveFile,
  setReviewed,
  sourceChanged,
  viewFile,
} from '../../main/port';
import { cli } from '../support/cli';
import { folderWith } from '../support/jobs';
import { snapshot } from '../support/machine';
import { contentsOf, cudaText, ported, projectWith } from '../support/ports';

const FILES = { 'a.cu': cudaText('one', 'two'), 'b.cu': cudaText('three'), 'input.dat': '1 2 3\n' };

async function inConflict() {
  const project = await ported(FILES);
  project.out.edit('a.cpp', '= 1; // one', '= 2; // one');
  project.source.edit('a.cu', '= 1; // one', '= 3; // one');
  return { ...project, result: await project.port() };
}

describe('merging', () => {
  test('an unchanged source changes nothing', async () => {
    const { out, port } = await ported(FILES);
    const before = contentsOf(out.folder);
    expect((await port()).files.filter(({ change }) => change !== 'none')).toEqual([]);
    expect(contentsOf(out.folder)).toEqual(before);
  });

  test('a hand edit and a change of the source both stand', async () => {
    const { source, out, port, open } = await ported(FILES);
    out.edit('a.cpp', '// one is next', '// by hand');
    source.edit('a.cu', '// two is next', 'cudaFree(a);');
    expect(sourceChanged(open())).toBe(true);
    const { files, conflicts } = await port();
    expect(conflicts).toEqual([]);
    expect(files).toContainEqual({ path: 'a.cpp', source: 'a.cu', change: 'merged' });
    expect(out.read('a.cpp')).toMatch(/by hand[^]*hipFree\(a\)/);
    expect(sourceChanged(open())).toBe(false);
  });

  test.each([
    ['yours', ['= 2;']],
    ['generated', ['= 3;']],
    ['both', ['= 2;', '= 3;']],
  ])('a conflict is listed until it is resolved with %s', async (choice, kept) => {
    const { out, port, open, result } = await inConflict();
    expect(result.conflicts).toMatchObject([{ file: 'a.cpp', kind: 'text' }]);
    expect((await port()).conflicts).toHaveLength(1);
    resolveConflict(open(), 'a.cpp', choice, 0);
    expect(conflictsOf(open())).toEqual([]);
    expect((await port()).conflicts).toEqual([]);
    expect(out.read('a.cpp').match(/= \d;(?= \/\/ one)|<<<<<<</g)).toEqual(kept);
  });

  test('the command line lists a conflict and exits 1', async () => {
    const { out } = await inConflict();
    const { code, json } = await cli(['port', '--out', out.folder, '--json']);
    expect([code, json().conflicts[0].file]).toEqual([1, 'a.cpp']);
  });

  test('a save merges what another editor wrote meanwhile', async () => {
    const { out, open } = await ported(FILES);
    const loaded = out.read('a.cpp');
    out.edit('a.cpp', '// two is next', '// from outside');
    saveFile(open(), 'a.cpp', loaded.replace('// one is next', '// from the window'), loaded);
    expect(out.read('a.cpp')).toMatch(/from the window[^]*from outside/);
  });
});

describe('files that come and go', () => {
  test('a new source is ported, and the port of a deleted one goes', async () => {
    const { source, out, port } = await ported(FILES);
    source.write('sub/c.cu', cudaText('four'));
    source.remove('b.cu');
    await port();
    expect([out.has('sub/c.cpp'), out.has('b.cpp')]).toEqual([true, false]);
  });

  test('edits and marks follow a source that is renamed and changed', async () => {
    const { source, out, port, open } = await ported(FILES);
    out.edit('a.cpp', '// one is next', '// by hand');
    setReviewed(open(), 'a.cpp', true);
    source.write('sub/moved.cu', `${source.read('a.cu')}// more\n`);
    source.remove('a.cu');
    expect((await port()).conflicts).toEqual([]);
    expect(out.has('a.cpp')).toBe(false);
    expect(out.read('sub/moved.cpp')).toMatch(/by hand[^]*more/);
    expect(viewFile(open(), 'sub/moved.cpp').hunks.filter(({ reviewed }) => !reviewed)).toEqual([]);
  });

  test('an edited file outlives its source, as a conflict', async () => {
    const { source, out, port, open } = await ported(FILES);
    out.edit('b.cpp', '// three is next', '// by hand');
    source.remove('b.cu');
    await port();
    expect((await port()).conflicts).toMatchObject([{ file: 'b.cpp', kind: 'kept' }]);
    resolveConflict(open(), 'b.cpp', 'yours');
    expect((await port()).conflicts).toEqual([]);
    expect(out.read('b.cpp')).toContain('by hand');
  });

  test("a new source does not overwrite the user's file of that name", async () => {
    const { source, out, port } = await ported(FILES);
    out.write('c.cpp', '// mine\n');
    source.write('c.cu', cudaText('four'));
    expect((await port()).conflicts).toMatchObject([{ file: 'c.cpp' }]);
    expect(out.read('c.cpp')).toMatch(/mine[^]*four/);
  });

  test('data that both sides changed stays as the user has it', async () => {
    const { source, out, port } = await ported(FILES);
    out.write('input.dat', 'mine');
    source.write('input.dat', 'theirs');
    expect((await port()).conflicts).toMatchObject([{ file: 'input.dat', kind: 'kept' }]);
    expect(out.read('input.dat')).toBe('mine');
  });

  test('a file deleted by hand stays deleted until it is restored', async () => {
    const { out, port } = await ported(FILES);
    out.remove('b.cpp');
    expect((await port()).notes).toMatchObject([{ code: 'deleted-by-hand' }]);
    expect(out.has('b.cpp')).toBe(false);
    await port({ restore: ['b.cpp'] });
    expect(out.has('b.cpp')).toBe(true);
  });

  test('edits stay with their files when the root grows', async () => {
    const { top, source, out, port } = await ported(FILES);
    out.edit('a.cpp', '// one is next', '// by hand');
    folderWith({ 'common/shared.h': 'cudaError_t last;\n' }, top);
    source.edit('b.cu', '\n', '\n#include "../common/shared.h"\n');
    expect((await port()).conflicts).toEqual([]);
    expect(out.read('source/a.cpp')).toContain('by hand');
    expect(out.read('common/shared.h')).toContain('hipError_t');
  });
});

describe('review', () => {
  test('only a changed hunk loses its mark', async () => {
    const { source, port, open } = await ported(FILES);
    setReviewed(open(), 'a.cpp', true);
    source.edit('a.cu', '\n__global__ void one', '\n// moves all down\n\n__global__ void one');
    source.edit('a.cu', '0, sizeof "two"', '7, sizeof "two"');
    await port();
    const { hunks, current } = viewFile(open(), 'a.cpp');
    const unreviewed = hunks.filter(({ reviewed }) => !reviewed).map((hunk) => current.split('\n')[hunk.current.from]);
    expect(unreviewed).toEqual(['  hipMemset(a, 7, sizeof "two");']);
    expect(fileStates(open(), ['a.cpp'])[0].reviewedHunks).toBe(hunks.length - 1);
  });

  test('a hunk goes back to the original, and forward to the translation', async () => {
    const { out, open } = await ported(FILES);
    const generated = out.read('b.cpp');
    revert(open(), 'b.cpp', 'original', viewFile(open(), 'b.cpp').hunks[0].id);
    expect(out.read('b.cpp')).toMatch(/^#include <cuda_runtime.h>[^]*hipMemset/);
    revert(open(), 'b.cpp', 'generated', viewFile(open(), 'b.cpp').hunks.find((hunk) => hunk.handEdited).id);
    expect(out.read('b.cpp')).toBe(generated);
  });

  test('a line of an edited port leads to its original', async () => {
    const { source, out, open } = await ported(FILES);
    out.write('b.cpp', `// 1\n// 2\n${out.read('b.cpp')}`);
    const lineOf = (text) => text.split('\n').findIndex((line) => line.includes('Memset')) + 1;
    const line = lineOf(source.read('b.cu'));
    expect(originalLine(open(), 'b.cpp', lineOf(out.read('b.cpp')))).toEqual({ source: 'b.cu', line });
  });
});

describe('state', () => {
  test.each(['the port', 'both folders'])('survives moving %s', async (what) => {
    const { top, out } = await ported(FILES);
    out.edit('a.cpp', '// one is next', '// by hand');
    const home = folderWith();
    for (const name of what === 'the port' ? ['port'] : ['port', 'source'])
      fs.renameSync(`${top}/${name}`, `${home}/${name}`);
    fs.appendFileSync(`${openPort(`${home}/port`).manifest.source}/a.cu`, '// later\n');
    await portProject({ out: `${home}/port` });
    expect(fs.readFileSync(`${home}/port/a.cpp`, 'utf8')).toMatch(/by hand[^]*later/);
  });

  test.each([
    ['{"version": 2}', /later Portwright/],
    ['{"version": 1}', /damaged/],
    ['<<<<<<< HEAD', /damaged/],
  ])('a manifest of %s is refused, and nothing is lost', async (text, message) => {
    const { out, port } = await ported(FILES);
    out.write('.portwright/manifest.json', text);
    const before = snapshot(out.folder);
    await expect(port()).rejects.toThrow(message);
    expect(snapshot(out.folder)).toEqual(before);
  });

  test("the output may not be the source, someone else's folder or another port", async () => {
    const { top, source, out, port } = await ported(FILES);
    await expect(port({ out: source.folder })).rejects.toThrow(/holds the source/);
    await expect(port({ out: top })).rejects.toThrow(/holds the source/);
    await expect(port({ out: folderWith({ 'thesis.tex': '' }) })).rejects.toThrow(/other files, such as thesis.tex/);
    await expect(port({ target: 'sycl' })).rejects.toThrow(/is a port to HIP/);
    await expect(projectWith(FILES).port({ out: out.folder })).rejects.toThrow(/is a port of/);
  });

  test('a port inside its source is not ported in turn', async () => {
    const { source, port } = projectWith(FILES);
    const first = await port({ out: source.at('hip') });
    expect((await port({ out: source.at('hip') })).manifest.files).toEqual(first.manifest.files);
  });
});

test.each(['hip', 'sycl'])('a project rule maps a name in code only, and is remembered (%s)', async (target) => {
  const text = '#include <cuda_runtime.h>\nvoid f() { cudaGraphicsMapResources("cudaGraphicsMapResources"); }\n';
  const { source, out, port } = await ported({ 'a.cu': text }, target, { rules: { cudaGraphicsMapResources: 'mine' } });
  source.write('b.cu', text.replace('f()', 'g()'));
  expect((await port()).notes).toEqual([]);
  for (const file of ['a.cpp', 'b.cpp']) expect(out.read(file)).toContain('{ mine("cudaGraphicsMapResources"); }');
});

test('with one build target, the blockers of the others do not count', async () => {
  const { port } = projectWith({
    Makefile: 'good: good.cu\n\tnvcc good.cu -o good\nbad: bad.cu\n\tnvcc bad.cu -o bad\n',
    'good.cu': cudaText('one'),
    'bad.cu': '__global__ void k() {}\n__global__ void outer() { k<<<1, 1>>>(); }\n',
  });
  expect((await port()).notes).toMatchObject([{ file: 'bad.cu', severity: 'blocker' }]);
  expect((await port({ buildTarget: 'good' })).notes).toEqual([]);
  await expect(port({ buildTarget: 'ugly' })).rejects.toThrow(/Its targets: good, bad/);
});
