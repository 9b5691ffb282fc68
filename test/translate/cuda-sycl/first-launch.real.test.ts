import { expect, test } from 'vitest';
import { run } from '../../../main/build/run';
import { folderWith, portAndBuild, recorder } from '../../support/jobs';
import { withEnvironment } from '../../support/machine';

// The abort that this prevents depends on timing, so the test reads what the SYCL runtime was asked to do.
test('a launch finds the set-up of device variables either not begun or done', async () => {
  const source = folderWith({
    'main.cu': `#include <cstdio>
      __device__ int a, b, c;
      struct Large { int cells[1000]; };
      __global__ void count(Large large) { a += large.cells[999], b += a, c += b; }
      __global__ void twice() { c *= 2; }
      int main() {
        Large large;
        large.cells[999] = 1;
        for (int i = 0; i < 3; i++) count<<<1, 1>>>(large);
        twice<<<1, 1>>>();
        int result;
        cudaMemcpyFromSymbol(&result, c, sizeof result);
        printf("result %d\\n", result);
      }`,
  });
  const built = await portAndBuild(source, 'sycl', { toolchain: 'icpx' });
  expect(built.ok, built.log).toBe(true);
  withEnvironment({ SYCL_UR_TRACE: '2' });
  const context = recorder();
  await run({ folder: built.port.directory }, context);
  expect(context.stdout).toContain('result 20\n');

  const letters = { EnqueueDeviceGlobalVariableWrite: 'S', EnqueueKernelLaunch: 'L', QueueFinish: 'W' };
  const calls = [...context.log.matchAll(/<--- ur(\w+)/g)].map(([, name]) => letters[name] ?? '').join('');
  expect(calls).toContain('S');
  expect(calls).not.toMatch(/SLL/);
});
