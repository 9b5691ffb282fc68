// Every name that the catalogue emits is looked up by a compiler in real headers. Debian has HIP 5.2 and few of the
// libraries; set ROCM_INCLUDE to the headers of ROCm 6.2 or later to check the newer names and all the libraries.
import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { hipNamesOf } from '../../../main/translate/catalogue/hip';
import { CUB_NAMES } from '../../../main/translate/catalogue/hip-names';

const rocm = process.env.ROCM_INCLUDE;
const namesOf = (...families) =>
  families.flatMap((family) =>
    [...hipNamesOf(family).values()].flatMap(({ hip, isNewer }) => (isNewer && !rocm ? [] : hip)),
  );

const CORE = { 'hip/hip_runtime.h hip/hip_complex.h hip/hiprtc.h': namesOf('runtime', 'driver', 'complex', 'rtc') };
const LIBRARIES = {
  'hip/hip_math_constants.h': namesOf('constants'),
  'hipblas/hipblas.h': namesOf('blas'),
  'hipfft/hipfft.h hipfft/hipfftXt.h': namesOf('fft'),
  'hiprand/hiprand.h hiprand/hiprand_kernel.h hiprand/hiprand_mtgp32_host.h': namesOf('rand'),
  'hipsparse/hipsparse.h': namesOf('sparse'),
  'hipsolver/hipsolver.h': namesOf('solver'),
  // CUB's other names stay as they are, in another namespace.
  'hipcub/hipcub.hpp': CUB_NAMES.match(/\bCUB_\w+/g).map((name) => `HIP${name}`),
};

function missing(headers, names) {
  const lookUp = (name) => `#ifndef ${name}\nusing ::${name};\n#endif`;
  const input = [
    '#define HIPBLAS_V2',
    ...headers.split(' ').map((one) => `#include <${one}>`),
    'namespace check {',
    ...names.map(lookUp),
    '}',
  ];
  const flags = '--offload-arch=gfx90a --cuda-host-only -std=c++17 -fsyntax-only -w -ferror-limit=0'.split(' ');
  const [compiler, ...own] = rocm
    ? ['clang++-22', '-nogpulib', '-D__AMDGCN_WAVEFRONT_SIZE=64', '-isystem', rocm]
    : ['hipcc'];
  const { stderr, status } = spawnSync(compiler, [...own, ...flags, '-x', 'hip', '-'], {
    input: input.join('\n'),
    env: { ...process.env, HIP_PLATFORM: 'amd' },
    encoding: 'utf8',
  });
  return status === 0 ? [] : (stderr.match(/error: .*/g) ?? [stderr]).map((line) => /'(\w+)'/.exec(line)?.[1] ?? line);
}

test.each(Object.entries({ ...CORE, ...(rocm && LIBRARIES) }))('%s declares each name', (headers, names) => {
  expect(names.length).toBeGreaterThan(3);
  expect(missing(headers, [...new Set(names), 'hipNoSuchName'])).toEqual(['hipNoSuchName']);
});
