import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { portProject } from '../../../main/port';
import { folderWith, portAndVerify } from '../../support/jobs';

const CASES = path.resolve('test/cases/openacc');

test.each(fs.readdirSync(CASES))('%s prints its expected.txt on the device with separate memory', async (name) => {
  const result = await portAndVerify(path.join(CASES, name), 'openmp', { toolchain: 'clang' });
  expect(result.verdict, result.log).toBe('matches');
  expect(result.stdout).toContain(fs.readFileSync(path.join(CASES, name, 'expected.txt'), 'utf8'));
});

const FEATURES = ['derived-types', 'constant-tables', 'pointers-in-regions', 'branches-c', 'branches-fortran'];

test.each(FEATURES)('%s matches the original, built with -fopenacc', async (name) => {
  const result = await portAndVerify(`${CASES}-features/${name}`, 'openmp', { toolchain: 'clang' });
  expect(result.verdict, result.log).toBe('matches');
  expect(result.log).toContain('-fopenacc');
});

// GCC 12 refuses or miscompiles this OpenACC, so expected.txt is what the program prints with its directives ignored.
test.each([
  'classes-and-structures',
  'components',
  'absent-data',
  'swapped-arrays',
  'optional-arguments',
  'reshaped-components',
  'member-addresses-c',
  'member-addresses-fortran',
  'early-exits-c',
  'early-exits-fortran',
])('%s prints its expected.txt', async (name) => {
  const folder = `${CASES}-features/${name}`;
  const result = await portAndVerify(folder, 'openmp', { toolchain: 'clang' });
  expect(result.stdout, result.log).toContain(fs.readFileSync(`${folder}/expected.txt`, 'utf8'));
});

// Without a GPU the originals have only the host to choose.
test.each(['chosen-device-c', 'chosen-device-fortran'])('%s runs on the device that `init` names', async (name) => {
  const result = await portAndVerify(`${CASES}-features/${name}`, 'openmp', { toolchain: 'clang' });
  expect(result.stdout, result.log).toContain('host\naccelerator 0\naccelerator 1\naccelerator 2\n');
});

test('the stand-ins for constant tables keep their bounds under gfortran', async () => {
  const cwd = folderWith();
  await portProject({ source: `${CASES}-features/constant-tables`, target: 'openmp', out: cwd });
  execFileSync('gfortran', ['main.f90', '-o', 'tables'], { cwd });
  expect(execFileSync('./tables', { cwd, encoding: 'utf8' })).toBe('  1.2500  0.3125  1.2500\n');
});
