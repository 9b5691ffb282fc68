import fs from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { setReviewed } from '../../main/port';
import { cli } from '../support/cli';
import { contentsOf, cudaText, ported, projectWith } from '../support/ports';

const MINUTES = 60_000;

function interruptedPort({ source, out }, at: number, env = {}) {
  const hook = `--import=${new URL('interrupt.js', import.meta.url)}`;
  return cli(['port', source.folder, '--to', 'hip', '--out', out.folder], {
    env: { NODE_OPTIONS: hook, INTERRUPT_AT: String(at), ...env },
  });
}

/** A port with hand edits whose next porting merges, renames, adds and removes files. `reset` puts it back. */
async function aboutToChange() {
  const project = await ported({ 'a.cu': cudaText('one', 'two'), 'b.cu': cudaText('three'), 'old/x.dat': '1' });
  const { top, source, out, port, open } = project;
  out.edit('a.cpp', '// one is next', '// by hand');
  out.edit('b.cpp', '// three is next', '// by hand too');
  setReviewed(open(), 'b.cpp', true);
  source.edit('a.cu', '// two is next', 'cudaFree(a);');
  source.write('new/c.cu', source.read('b.cu'));
  for (const name of ['b.cu', 'old']) source.remove(name);
  fs.cpSync(out.folder, `${top}/saved`, { recursive: true });
  const reset = () => {
    out.remove('');
    fs.cpSync(`${top}/saved`, out.folder, { recursive: true });
  };
  const before = contentsOf(out.folder);
  await port();
  return { ...project, reset, before, after: contentsOf(out.folder) };
}

test('a kill at any point of a write leaves the old state or the new', { timeout: 4 * MINUTES }, async () => {
  const project = await aboutToChange();
  const { out, open, reset, before, after } = project;
  const states = [];
  for (let at = 0; ; at++) {
    reset();
    if ((await interruptedPort(project, at)).code === 0) break;
    open();
    const left = contentsOf(out.folder);
    states.push(isDeepStrictEqual(left, before) ? 'old' : 'new');
    expect(left, `killed at ${at}`).toEqual(states.at(-1) === 'old' ? before : after);
  }
  expect(states.join(' ')).toMatch(/^(old ){10,}(new ?){10,}$/);
});

test('an edit made after a kill is merged when the write is completed', { timeout: 4 * MINUTES }, async () => {
  const project = await aboutToChange();
  const { out, open, reset } = project;
  for (let at = 0; !out.has('.portwright/staging/journal.json'); at += 2) {
    reset();
    expect((await interruptedPort(project, at)).code).toBe(null);
  }
  out.edit('a.cpp', '= 1; // one', '= 5; // one');
  open();
  expect(out.read('a.cpp')).toMatch(/= 5;[^]*by hand[^]*hipFree/);
});

test('a first port that was killed can be made again', { timeout: 4 * MINUTES }, async () => {
  const project = projectWith({ 'a.cu': cudaText('one') });
  await project.port();
  const whole = contentsOf(project.out.folder);
  for (let at = 0, code = null; code !== 0; at += 2) {
    project.out.remove('');
    ({ code } = await interruptedPort(project, at));
    await project.port();
    expect(contentsOf(project.out.folder)).toEqual(whole);
    expect(fs.readdirSync(project.top).sort()).toEqual(['port', 'source']);
  }
});

test('a first port that fills the disk leaves nothing behind', async () => {
  const project = projectWith({ 'a.cu': cudaText('one') });
  const { stderr } = await interruptedPort(project, 5, { DISK_FULL: '1' });
  expect(stderr).toMatch(/\/port\/.* cannot be written: the disk is full/);
  expect(fs.readdirSync(project.top)).toEqual(['source']);
});

test('what a killed port left inside its source is no source', async () => {
  const { top, source, port } = projectWith({ 'a.cu': cudaText('one') });
  await interruptedPort({ source, out: { folder: source.at('inner') } }, 8);
  expect(fs.readdirSync(source.folder)).toHaveLength(2);
  const { files } = await port({ out: `${top}/other` });
  expect(files.flatMap((file) => file.source ?? [])).toEqual(['a.cu']);
});

test('a full disk is named with the file, and the port is as it was', { timeout: 4 * MINUTES }, async () => {
  const project = await aboutToChange();
  for (let at = 0; ; at += 2) {
    project.reset();
    const { code, stderr } = await interruptedPort(project, at, { DISK_FULL: '1' });
    if (code === 0) return expect(at).toBeGreaterThan(10);
    expect(stderr).toMatch(/\/port\/.* (cannot be|was not) written: the disk is full/);
    expect(contentsOf(project.out.folder)).toEqual(project.before);
  }
});
