import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { portAndVerify } from '../../support/jobs';

const foldersIn = (parent) =>
  fs
    .readdirSync(parent, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => [name, path.resolve(parent, name)]);

test.each([...foldersIn('test/cases/cuda'), ...foldersIn(`${import.meta.dirname}/programs`)])(
  '%s prints its expected.txt as SYCL',
  async (_, folder) => {
    const result = await portAndVerify(folder, 'sycl', { toolchain: 'icpx' });
    expect(result.port.notes.filter(({ severity }) => severity === 'blocker')).toEqual([]);
    expect(result.verdict, result.log).toBe('matches');
    expect(result.stdout).toContain(fs.readFileSync(path.join(folder, 'expected.txt'), 'utf8'));
  },
);
