import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, portAndBuild, portAndVerify } from '../../support/jobs';

const cases = path.join(import.meta.dirname, '../../cases/cuda');
const programs = path.join(import.meta.dirname, 'programs');
const ofSycl = path.join(import.meta.dirname, '../cuda-sycl/programs');
const below = (folder, names = readdirSync(folder)) => names.map((name) => [name, path.join(folder, name)]);

test.each([
  ...below(cases),
  ...below(programs, ['api', 'groups', 'intrinsics', 'warps']),
  ...below(ofSycl, ['own-reduce']),
])('the port of %s builds for gfx90a', async (_, source) => {
  const built = await portAndBuild(source, 'hip', { arch: 'gfx90a' });
  expect(built.port.notes.filter(({ severity }) => severity === 'blocker')).toEqual([]);
  expect(built.ok, built.log).toBe(true);
  const program = readFileSync(path.resolve(built.port.directory, built.programs[0]), 'latin1');
  expect(program).toContain('amdgcn-amd-amdhsa--gfx90a');
});

test('with no AMD GPU, a port is built and its verdict is not-run', async () => {
  const source = folderWith({
    'main.cu': '#include <cstdio>\n__global__ void nothing() {}\nint main() { nothing<<<1, 1>>>(); puts("done"); }\n',
    'expected.txt': 'done\n',
  });
  const { verdict, log } = await portAndVerify(source, 'hip');
  expect(verdict, log).toBe('not-run');
  expect(log).toContain('--offload-arch=gfx90a');
});
