// All shared cases in the standard dialect: npm run bench:corpus -- test/cases/cuda --to sycl --port-flags "--dialect standard"
import path from 'node:path';
import { expect, test } from 'vitest';
import { portAndVerify } from '../../../support/jobs';

const own = (name) => path.join(import.meta.dirname, 'programs', name);

test.each([
  [own('passing'), { dialect: 'standard' }],
  ['test/translate/cuda-sycl/programs/object-arguments', { dialect: 'standard' }],
  ['test/cases/cuda/graph-stream-capture', { dialect: 'standard' }],
  ['test/cases/cuda/managed-memory', { dialect: 'standard' }],
  ['test/cases/cuda/device-printf', { dialect: 'standard' }],
  ['resources/samples/vector-add', { memory: 'buffers' }],
  ['resources/samples/matrix-product', { memory: 'buffers' }],
  [own('followed'), { memory: 'buffers', dialect: 'standard' }],
])('%s prints its expected.txt with %o', async (folder, options) => {
  const result = await portAndVerify(path.resolve(folder), 'sycl', { toolchain: 'icpx' }, options);
  expect(result.port.notes).toEqual([]);
  expect(result.port.manifest.options).toMatchObject(options);
  expect(result.verdict, result.log).toBe('matches');
});
