import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { CUDA_NAMES } from '../../../main/translate/catalogue';
import { isLibraryTopic } from '../../../main/translate/cuda-sycl/libraries/headers';
import { testToolPrefix } from '../../../scripts/test-tools.js';
import { folderWith, portAndBuild } from '../../support/jobs';
import { withEnvironment } from '../../support/machine';

async function builtForNvidia(folder, defines = {}) {
  withEnvironment({ CUDA_PATH: testToolPrefix('cuda12') });
  const built = await portAndBuild(path.resolve(import.meta.dirname, folder), 'sycl', { arch: 'sm_90', defines });
  expect(built.ok, built.log).toBe(true);
  expect(built.log).toContain('nvidia_gpu_sm_90');
  return built;
}

test('cooperative groups compile for sm_90', () => builtForNvidia('../../cases/cuda/coop-group-tiles'));

test('so do the traps, and their kernels keep the argument that sizes dynamic shared memory', async () => {
  const { port } = await builtForNvidia('programs/traps');
  const program = fs.readFileSync(path.join(port.directory, 'traps'), 'latin1');
  expect(/\.extern \.shared .*_shared_mem\[\]/.test(program)).toBe(true);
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

test('the support headers declare every name of the runtime that the catalogue emits', async () => {
  const entries = [...CUDA_NAMES.values()].filter(({ topic }) => !isLibraryTopic(topic));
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

test('for sm_90, arguments are read in place, constants stay in registers and fast maths is fast', async () => {
  const source = folderWith({
    'main.cu': `struct Table { int cells[700]; };
      __global__ void readsTable(int *out, Table table) { *out = table.cells[blockIdx.x]; }
      __constant__ float weight[1];
      __global__ void readsConstant(float *out) { for (int i = 0; i < 8; i++) out[i * blockDim.x] = weight[0]; }
      template <class T> __global__ void fastMaths(T *p) { *p = 1 / cosf(*p); }
      int main() {
        cudaMemcpyToSymbol(weight, "abc", 4);
        readsTable<<<1, 1>>>(0, {}); readsConstant<<<1, 1>>>(0); fastMaths<float><<<1, 1>>>(0);
      }`,
    Makefile: 'main: main.cu\n\tnvcc -O3 --use_fast_math $(REPORT) main.cu -o main\n',
  });
  const { port } = await builtForNvidia(source, { REPORT: '-save-temps' });
  const assembly = fs.readdirSync(port.directory).filter((name) => /nvptx.*\.s$/.test(name));
  const kernels = assembly.flatMap((name) => fs.readFileSync(path.join(port.directory, name), 'utf8').split('.entry '));
  // Each kernel has a twin for launches with an offset, which ports do not make on this GPU.
  const ptxOf = (name) =>
    kernels.find((text) => new RegExp(`^\\w*${name}\\w*(?<!_with_offset)\\(`).test(text))!.split('\n}')[0];
  expect(ptxOf('readsTable')).toMatch(/\.param .*\[28\d\d\]/);
  expect(ptxOf('readsTable')).not.toContain('.local');
  expect(ptxOf('readsConstant').match(/(ld|st)\.global/g)).toEqual(['ld.global', ...Array(8).fill('st.global')]);
  expect(ptxOf('fastMaths')).toMatch(/cos\.approx[^]*rcp\.approx\.ftz/);
});

test('for sm_90, the terms of many sines do not pile up in registers', async () => {
  const source = folderWith({
    'main.cu': `__global__ void manySines(double *p) {
        double v[8];
        #pragma unroll
        for (int i = 0; i < 8; i++) v[i] = sin(1.0 * i * threadIdx.x) * cos(1.0 * i * threadIdx.x);
        for (int i = 0; i < 8; i++) p[i] = v[i];
      }
      int main() { manySines<<<1, 1>>>(0); }`,
    Makefile: 'main: main.cu\n\tnvcc -O3 $(REPORT) main.cu -o main\n',
  });
  const { log } = await builtForNvidia(source, { REPORT: '-Xcuda-ptxas -v' });
  expect(Number(/Used (\d+) registers/.exec(log)?.[1])).toBeLessThan(80);
});
