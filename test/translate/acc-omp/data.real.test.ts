import { expect, test } from 'vitest';
import { dataProgram } from '../../support/data-programs';
import { folderWith, portAndVerify } from '../../support/jobs';

test('data that moves in any order ends up where OpenACC puts it', async () => {
  const files = dataProgram(1, 30);
  const result = await portAndVerify(folderWith(files), 'openmp', { toolchain: 'clang' });
  expect(result.stdout, result.log).toContain(files['expected.txt']);
});
