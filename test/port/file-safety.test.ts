import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { saveFile, viewFile } from '../../main/port';
import { LIMITS } from '../../main/port/limits';
import { folderWith } from '../support/jobs';
import { snapshot } from '../support/machine';
import { cudaText, ported, projectWith } from '../support/ports';

const CUDA = `// cafe\n${cudaText('one')}`;
const OPENACC_C =
  '// cafe\nvoid f(int n, float *a) {\n#pragma acc parallel loop \\\n  copy(a[0:n])\n  for (int i = 0; i < n; i++) a[i] = i;\n}\n';
const OPENACC_FORTRAN =
  '! cafe\nsubroutine f(n, a)\n  real :: a(n)\n  !$acc parallel loop &\n  !$acc copy(a)\n  do i = 1, n\n    a(i) = i\n  end do\nend\n';
const MAKEFILE = '# cafe\n\nNVCC = nvcc\napp: a.cu\n\t$(NVCC) -arch=sm_70 \\\n\t  a.cu -o app\n';
const CMAKE = '# cafe\nproject(a LANGUAGES CUDA)\nfind_package(CUDAToolkit)\nadd_executable(a a.cu)\n';

const SAVED_AS = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'a BOM': (text) => `\xef\xbb\xbf${text}`,
  'Latin-1': (text) => text.replace('cafe', 'caf\xe9 \xa0\x85'),
  'no final newline': (text) => text.slice(0, -1),
};

describe.each([
  ['sycl', 'a.cu', 'a.cpp', CUDA],
  ['hip', 'a.cu', 'a.cpp', CUDA],
  ['openmp', 'a.c', 'a.c', OPENACC_C],
  ['openmp', 'a.f90', 'a.f90', OPENACC_FORTRAN],
  ['sycl', 'Makefile', 'Makefile', MAKEFILE],
  ['sycl', 'CMakeLists.txt', 'CMakeLists.txt', CMAKE],
])('%s: %s', (target, name, output, text) => {
  const portOf = async (file, bytes) => {
    const others = target === 'sycl' && name !== 'a.cu' && { 'a.cu': CUDA };
    return (await ported({ ...others, [file]: Buffer.from(bytes, 'latin1') }, target)).out;
  };

  test.each(Object.entries(SAVED_AS))('with %s ports like the clean file', async (_, save) => {
    const clean = (await portOf(name, text)).read(output);
    expect(clean).not.toBe(text);
    expect((await portOf(name, save(text))).read(output)).toBe(save(clean));
  });

  if (!name.startsWith('a.')) return;
  test('with an upper-case extension or an odd path too', async () => {
    const clean = (await portOf(name, text)).read(output);
    const odd = `my "$(new)" 文件/it's `;
    expect((await portOf(odd + name, text)).read(odd + output).replace('../', '')).toBe(clean);
    const upper = name.replace(/\..*/, (extension) => extension.toUpperCase());
    expect((await portOf(upper, text)).read(name === output ? upper : output)).toBe(clean);
  });
});

test('modes, data and files with no GPU code are mirrored, and the source is only read', async () => {
  const files = { 'run.sh': '#!/bin/sh\n', 'x.bin': Buffer.from([0, 255, 13, 10]), 'plain.c': 'int f(void);\r\n' };
  const { source, out, port } = projectWith({ 'a.cu': CUDA, ...files });
  const before = snapshot(source.folder);
  await port();
  expect(snapshot(source.folder)).toEqual(before);
  const mirrored = (list) => list.filter(([name]) => name in files);
  expect(mirrored(snapshot(out.folder))).toEqual(mirrored(before));
});

test.each([
  ['binary', (file) => fs.writeFileSync(file, '\0\x01'), /it is binary/],
  ['UTF-16', (file) => fs.writeFileSync(file, `\uFEFF${CUDA}`, 'utf16le'), /UTF-16/],
  ['a link to itself', (file) => fs.symlinkSync('bad.cu', file), /loop of links/],
  ['a link to nothing', (file) => fs.symlinkSync('gone', file), /leads nowhere/],
  ['a pipe', (file) => execFileSync('mkfifo', [file]), /not a regular file/],
  ['a link that leaves', (file) => fs.symlinkSync(`${folderWith({ 'x.cu': CUDA })}/x.cu`, file), /link leads to/],
  ['too large', (file) => execFileSync('truncate', ['-s', '1G', file]), /larger than the limit of 32 MiB/],
  ['unreadable', withoutPermission, /permission is denied/],
])('a source that is %s is named with the cause, and the rest is ported', async (_, make, cause) => {
  const { source, out, port } = projectWith({ 'a.cu': CUDA });
  make(source.at('bad.cu'));
  const { notes } = await port();
  expect(notes).toContainEqual(expect.objectContaining({ file: 'bad.cu', message: expect.stringMatching(cause) }));
  expect(out.read('a.cpp')).toContain('hipMemset');
});

/** The tests may run as root, whom no mode keeps out. */
function withoutPermission(file) {
  fs.writeFileSync(file, CUDA);
  const read = fs.readFileSync;
  const spy = vi.spyOn(fs, 'readFileSync').mockImplementation((name, ...rest) => {
    if (name === file) throw Object.assign(new Error(), { code: 'EACCES', syscall: 'open' });
    return read(name, ...rest);
  });
  onTestFinished(() => spy.mockRestore());
}

test('a link back to a folder above is kept, and not followed', async () => {
  const { source, out, port } = projectWith({ 'sub/a.cu': CUDA });
  fs.symlinkSync('..', source.at('sub/up'));
  await port();
  expect(fs.realpathSync(out.at('sub/up'))).toBe(out.folder);
});

test('two sources with one output name both survive', async () => {
  const { out, result } = await ported({ 'a.cu': CUDA, 'a.cpp': 'int host;\n', 'a.CU': cudaText('two') });
  const { files } = result.manifest;
  const portOf = (source) => out.read(Object.keys(files).find((file) => files[file].source === source));
  expect(portOf('a.cpp')).toBe('int host;\n');
  expect(portOf('a.cu')).toContain('run_one');
  expect(portOf('a.CU')).toContain('run_two');
  expect(result.notes).toContainEqual(expect.objectContaining({ code: 'name-clash', file: 'a.cu' }));
});

test("a source with a support file's name is not replaced by it", async () => {
  const { result } = await ported({ 'a.cu': CUDA }, 'sycl');
  const added = Object.keys(result.manifest.files).find((file) => file.endsWith('.hpp'));
  const second = await ported({ 'a.cu': CUDA, [added]: '// mine\n' }, 'sycl');
  expect(second.out.read(added)).toContain('// mine');
  expect(second.result.notes).toMatchObject([{ severity: 'blocker', file: added }]);
});

test('large data is linked', async () => {
  const { source, out, port } = projectWith({ 'a.cu': CUDA });
  execFileSync('truncate', ['-s', '1G', source.at('mesh.dat')]);
  await port();
  expect(fs.readlinkSync(out.at('mesh.dat'))).toBe(source.at('mesh.dat'));
});

test('too deep a tree, or too many files, is refused before anything is written', async () => {
  const deep = projectWith({ [`${'d/'.repeat(LIMITS.nesting + 1)}a.cu`]: CUDA });
  await expect(deep.port()).rejects.toThrow(/nested more than 64 folders/);
  const { files } = LIMITS;
  onTestFinished(() => void (LIMITS.files = files));
  LIMITS.files = 2;
  const many = projectWith({ 'a.cu': CUDA, b: '', c: '' });
  await expect(many.port()).rejects.toThrow(/more than 2 files/);
  expect([deep.out.has(''), many.out.has('')]).toEqual([false, false]);
});

test('nothing outside the port is read or written through it', async () => {
  const { source, out, port, open } = await ported({ 'sub/a.cu': CUDA });
  expect(() => viewFile(open(), '../source/sub/a.cu')).toThrow(/not one of the files/);
  const elsewhere = folderWith({ 'a.cpp': 'other' });
  out.remove('sub');
  fs.symlinkSync(elsewhere, out.at('sub'));
  expect(() => saveFile(open(), 'sub/a.cpp', 'x')).toThrow(/not one of the files/);
  source.edit('sub/a.cu', 'cafe', 'tea');
  await expect(port()).rejects.toThrow(/link stands where its folder should be/);
  expect(fs.readFileSync(`${elsewhere}/a.cpp`, 'utf8')).toBe('other');
});
