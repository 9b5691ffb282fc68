import { expect, test } from 'vitest';
import { folderWith } from '../support/jobs';
import { cudaText, ported } from '../support/ports';

test("a missing header of NVIDIA's samples is noted once, and -I brings it into the port", async () => {
  const user = `#include <helper_cuda.h>\n${cudaText('a')}`;
  const { result, top, out, port } = await ported({ 'a.cu': user, 'b.cu': user });
  expect(result.notes).toMatchObject([{ code: 'samples-header', file: 'a.cu' }]);

  const common = folderWith({ 'helper_cuda.h': 'void check(cudaError_t);\n' }, `${top}/Common`);
  expect((await port({ includeFolders: [common] })).notes).toEqual([]);
  expect(out.read('Common/helper_cuda.h')).toContain('void check(hipError_t);');
});
