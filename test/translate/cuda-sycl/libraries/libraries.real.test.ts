// Each expected.txt is what the original printed on an NVIDIA GPU. Block and warp primitives need only a SYCL compiler.
// Neither Debian nor `portwright setup` has oneDPL or oneMKL: to test those ports too, load a oneAPI toolkit.
import path from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, portAndBuild, portAndVerify } from '../../../support/jobs';

const { DPL_ROOT, MKLROOT } = process.env;

test.each(['collectives', ...(DPL_ROOT ? ['algorithms'] : []), ...(MKLROOT ? ['mathematics'] : [])])(
  "%s prints what it printed with NVIDIA's libraries",
  async (name) => {
    const result = await portAndVerify(path.join(import.meta.dirname, 'programs', name), 'sycl', { toolchain: 'icpx' });
    expect(result.port.notes.filter(({ severity }) => severity === 'blocker')).toEqual([]);
    expect(result.verdict, result.log).toBe('matches');
  },
);

test('a block primitive that only part of the block calls stops the build', async () => {
  const source = folderWith({
    'main.cu': `#include <cub/cub.cuh>
      __global__ void k(int *p, int n) {
        if (threadIdx.x < n)
          *p = cub::BlockReduce<int, 64>().Sum(1);
      }
      int main() { k<<<1, 64>>>(0, 40); }`,
  });
  const built = await portAndBuild(source, 'sycl');
  const errors = built.diagnostics.filter(({ severity }) => severity === 'error').map(({ message }) => message);
  expect(errors).toEqual([expect.stringContaining('sycl-partial-collective')]);
});
