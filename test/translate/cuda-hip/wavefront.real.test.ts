import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { portTexts, readSources } from './port-text';

const here = import.meta.dirname;
const scratch = mkdtempSync(path.join(tmpdir(), 'portwright-wavefront-'));
afterAll(() => rmSync(scratch, { recursive: true }));

/** The Clang that hipcc calls. */
const clang = /^hipcc-cmd: (\S+)/m.exec(
  execFileSync('hipcc', ['--offload-arch=gfx90a', '--version'], {
    env: { ...process.env, HIP_PLATFORM: 'amd', HIPCC_VERBOSE: '1' },
    encoding: 'utf8',
    stdio: 'pipe',
  }),
)[1];

function emulate(files, main) {
  const folder = mkdtempSync(path.join(scratch, 'port-'));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    const launching = text.replace(/(\w+)<<<(.*?)>>>/g, 'wavefront::launch($1, $2)');
    writeFileSync(path.join(folder, name), launching, 'latin1');
  }
  const flags = ['-x', 'c++', '-std=c++17', '-O0', '-w', '-I', path.join(here, 'wavefront')];
  execFileSync(clang, [...flags, main, '-o', 'program'], { cwd: folder });
  return execFileSync(path.join(folder, 'program'), { encoding: 'utf8' });
}

test.each([
  ['../../cases/cuda', 'shuffle-narrow-width'],
  ['../../cases/cuda', 'coop-group-tiles'],
  ['../../cases/cuda', 'inline-ptx'],
])('the port of %s/%s prints on 64 lanes what the original printed on an H100', (parent, name) => {
  const all = Object.entries(readSources(path.join(here, parent)));
  const { files, notes } = portTexts(
    Object.fromEntries(all.filter(([file]) => path.dirname(file) === name || !file.includes('/'))),
  );
  expect(notes).toEqual([]);
  expect(emulate(files, `${name}/main.cu`)).toBe(readFileSync(path.join(here, parent, name, 'expected.txt'), 'utf8'));
});

test('the emulation has 64 lanes: code that is only renamed goes wrong in it', () => {
  const program = (api) => `#include <cstdio>
    __global__ void vote(unsigned *out) { out[threadIdx.x] = __ballot(threadIdx.x == 33) + __shfl(int(threadIdx.x), 0); }
    int main() { unsigned *out; ${api}Malloc(&out, 256); vote<<<1, 64>>>(out); printf("%u", out[40]); }`;
  expect(emulate(portTexts({ 'a.cu': program('cuda') }).files, 'a.cu')).toBe(String(2 + 32));
  expect(emulate({ 'a.cu': `#include <hip/hip_runtime.h>\n${program('hip')}` }, 'a.cu')).toBe('0');
});
