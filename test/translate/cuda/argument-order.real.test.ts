import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { portAndBuild, portAndVerify } from '../../support/jobs';

const folder = path.join(import.meta.dirname, 'side-effects');
const expected = readFileSync(path.join(folder, 'expected.txt'), 'utf8');

// The program has only host code, so it runs with no GPU.
test('a port to HIP keeps the order of side effects', async () => {
  const built = await portAndBuild(folder, 'hip', { arch: 'gfx90a' });
  expect(built.port.notes).toEqual([]);
  expect(built.ok, built.log).toBe(true);
  expect(execFileSync(path.resolve(built.port.directory, built.programs[0]), { encoding: 'utf8' })).toBe(expected);
});

test('so does a port to SYCL', async () => {
  const result = await portAndVerify(folder, 'sycl', { toolchain: 'icpx' });
  expect(result.port.notes).toEqual([]);
  expect(result.stdout, result.log).toContain(expected);
});
