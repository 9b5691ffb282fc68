import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { portAndVerify } from '../../support/jobs';

const CASES = path.resolve('test/cases/openacc');

test.each(fs.readdirSync(CASES))('%s prints its expected.txt on the device with separate memory', async (name) => {
  const result = await portAndVerify(path.join(CASES, name), 'openmp', { toolchain: 'clang' });
  expect(result.verdict, result.log).toBe('matches');
  expect(result.stdout).toContain(fs.readFileSync(path.join(CASES, name, 'expected.txt'), 'utf8'));
});

test.each(fs.readdirSync(`${CASES}-features`))('%s matches the original, built with -fopenacc', async (name) => {
  const result = await portAndVerify(path.join(`${CASES}-features`, name), 'openmp', { toolchain: 'clang' });
  expect(result.verdict, result.log).toBe('matches');
  expect(result.log).toContain('-fopenacc');
});
