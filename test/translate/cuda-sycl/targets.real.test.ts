import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { CUDA_NAMES } from '../../../main/translate/catalogue';
import { testToolPrefix } from '../../../scripts/test-tools.js';
import { folderWith, portAndBuild } from '../../support/jobs';

test.each(['programs/traps', '../../cases/cuda/coop-group-tiles'])('%s compiles for sm_90', async (folder) => {
  vi.stubEnv('CUDA_PATH', testToolPrefix('cuda12'));
  const built = await portAndBuild(path.join(import.meta.dirname, folder), 'sycl', { arch: 'sm_90' });
  expect(built.ok, built.log).toBe(true);
  expect(built.log).toContain('nvidia_gpu_sm_90');
});

test('warp code stops the build for a GPU whose sub-groups are 64 wide', async () => {
  const source = folderWith({
    'main.cu': '__global__ void k(int *p) { *p = __shfl_down_sync(~0u, *p, 1); }\nint main() { k<<<1, 32>>>(0); }\n',
    Makefile: 'main.o: main.cu\n\tnvcc -c main.cu\n',
  });
  // Without ROCm's device libraries the compiler can still read the code.
  const defines = { SYCL_TARGET_FLAGS: '-fsycl-targets=amd_gpu_gfx90a -nogpulib' };
  const built = await portAndBuild(source, 'sycl', { defines });
  expect(built.ok).toBe(false);
  expect(built.problem).toContain('needs sub-groups of 32');
});

test('the support headers declare every name that the catalogue emits', async () => {
  const entries = [...CUDA_NAMES.values()];
  const names = new Set(entries.flatMap(({ sycl }) => sycl.match(/\bpw::\w+/g) ?? []));
  const source = folderWith({
    // The translator picks the headers from the names that it meets, also where they are never compiled.
    'main.cu': `#include <cuda_fp16.h>\n#ifdef NEVER\n__device__ void uses() { ${entries.map(({ name }) => `${name}();`).join('\n')} }\n#endif
      ${[...names].map((name, at) => `namespace n${at} { using ${name}; }`).join('\n')}\n`,
    Makefile: 'main.o: main.cu\n\tnvcc -c main.cu\n',
  });
  const built = await portAndBuild(source, 'sycl');
  expect(built.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  expect(built.ok, built.log).toBe(true);
});
