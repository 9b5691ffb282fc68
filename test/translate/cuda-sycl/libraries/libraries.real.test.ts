// Each expected.txt is what the original printed on an NVIDIA GPU. Block and warp primitives need only a SYCL compiler.
// Neither Debian nor `portwright setup` has oneDPL or oneMKL: to test those ports too, load a oneAPI toolkit.
import path from 'node:path';
import { expect, test } from 'vitest';
import { portAndVerify } from '../../../support/jobs';

const { DPL_ROOT, MKLROOT } = process.env;

test.each(['collectives', ...(DPL_ROOT ? ['algorithms'] : []), ...(MKLROOT ? ['mathematics'] : [])])(
  "%s prints what it printed with NVIDIA's libraries",
  async (name) => {
    const result = await portAndVerify(path.join(import.meta.dirname, 'programs', name), 'sycl', { toolchain: 'icpx' });
    expect(result.port.notes.filter(({ severity }) => severity === 'blocker')).toEqual([]);
    expect(result.verdict, result.log).toBe('matches');
  },
);
