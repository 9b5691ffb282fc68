import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { portAndVerify } from '../../support/jobs';

const CASES = path.resolve('test/cases/cpu-openmp');
const folders = [
  ...fs.readdirSync(CASES).map((name) => path.join(CASES, name)),
  path.resolve('resources/samples/heat-openmp'),
];

test.each(folders.map((folder) => [path.basename(folder), folder]))(
  '%s keeps its data on the device with separate memory, and matches',
  async (_, folder) => {
    const result = await portAndVerify(folder, 'openmp', { toolchain: 'clang' });
    expect(result.verdict, result.log).toBe('matches');
    const { directory, files, notes } = result.port;
    const texts = files.map((file) => fs.readFileSync(path.join(directory, file.path), 'latin1')).join('');
    expect(texts).toMatch(/omp target data/);
    expect(notes.filter(({ message }) => !message.includes('`ordered`'))).toEqual([]);
  },
);
