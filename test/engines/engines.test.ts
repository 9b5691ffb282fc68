import { expect, test } from 'vitest';
import { listEngines } from '../../main/engines';
import { folderWith, recorder } from '../support/jobs';
import { snapshot, withConfig } from '../support/machine';
import { ported, projectWith } from '../support/ports';

// Each engine is a shell script here, which takes the arguments and writes the files and messages that the real one does.

function withEngine(id: string, script: string) {
  withConfig({ engines: [{ id, program: `${folderWith({ engine: `#!/bin/sh\n${script}\n` })}/engine` }] });
}

const placesOf = ({ notes }) => notes.map(({ severity, file, line }) => `${file}:${line} ${severity}`);
const CUDA = 'void f() {\n  cudaFree(0);\n  cudaOdd();\n}\n';
const OPENACC = 'void f() {\n#pragma acc wait\n#pragma acc odd\n}\n';
const HIPIFY_PERL = `shift; for file; do
  sed s/cudaFree/hipFree/ "$file.prehip" > "$file"
  echo "  $file:3: warning: unsupported HIP identifier: cudaOdd" >&2
done`;

test("hipify-perl's output keeps the file's bytes, and gets notes, build files and merging", async () => {
  withEngine('hipify-perl', HIPIFY_PERL);
  const name = '$(touch x) a.cu';
  const saved = (text) => `\xef\xbb\xbf// caf\xe9\n${text}`.replaceAll('\n', '\r\n');
  const { source, out, port } = projectWith({ [name]: Buffer.from(saved(CUDA), 'latin1') });
  const before = snapshot(source.folder);
  expect(placesOf(await port({ engine: 'hipify-perl' }))).toEqual([`${name}:3 blocker`]);
  expect(out.read('$(touch x) a.cpp')).toBe(saved(CUDA.replace('cudaFree', 'hipFree')));
  expect(out.read('CMakeLists.txt')).toContain('hipcc');
  expect(snapshot(source.folder)).toEqual(before);

  out.edit('$(touch x) a.cpp', 'caf', 'by hand');
  source.edit(name, '(0)', '(1)');
  await port();
  expect(out.read('$(touch x) a.cpp')).toMatch(/by hand[^]*hipFree\(1\)/);
});

test('hipify-clang', async () => {
  withEngine('hipify-clang', 'sed s/cudaFree/hipFree/ "$1" > "$1.hip"; echo "$1:3:3: warning: unsupported" >&2');
  const { out, result } = await ported({ 'a.cu': CUDA }, 'hip', { engine: 'hipify-clang' });
  expect([out.read('a.cpp'), placesOf(result)]).toEqual([CUDA.replace('cudaFree', 'hipFree'), ['a.cu:3 blocker']]);
});

test("SYCLomatic's names and comments give way to the port's names and notes", async () => {
  withEngine(
    'syclomatic',
    `mkdir -p out/include/dpct; echo '// helper' > out/include/dpct/dpct.hpp; echo 'int x;' > out/a.dp.hpp
printf '#include "a.dp.hpp"\\n/*\\nDPCT1003:0: Look.\\n*/\\nint ported;\\n' > out/a.dp.cpp
echo "$PWD/in/a.cu:2:1: warning: DPCT1003:0: Look."`,
  );
  const { out, result } = await ported({ 'a.cu': '#include "a.cuh"\nint old;\n', 'a.cuh': 'int y;\n' }, 'sycl', {
    engine: 'dpct',
  });
  expect([out.read('a.cpp'), out.read('a.cuh')]).toEqual(['#include "a.cuh"\nint ported;\n', 'int x;\n']);
  expect(placesOf(result)).toEqual(['a.cu:2 check']);
  expect(out.read('portwright-engine/dpct/dpct.hpp')).toBe('// helper\n');
  expect(out.read('CMakeLists.txt')).toContain('portwright-engine');
});

test("a directive that Intel's script leaves stops the build", async () => {
  withEngine(
    'intel-acc-to-omp',
    `sed 's/acc wait/omp taskwait/' "$1" > "$1.translated"
printf '* Line 3 contains the following OpenACC statement:\\n  odd\\nthat has NOT been translated.\\n' > "$1.report"`,
  );
  const { out, result } = await ported({ 'a.c': OPENACC }, 'openmp', { engine: 'intel-acc-to-omp' });
  expect(out.read('a.c')).toMatch(/omp taskwait\n#error .*\n#pragma acc odd/);
  expect(placesOf(result)).toEqual(['a.c:3 blocker']);
});

test('Clacc ports C, and Fortran gets a blocker', async () => {
  withEngine('clacc', `for file; do :; done; sed 's/acc .*/omp taskwait/' "$file"`);
  const { out, result } = await ported({ 'a.c': OPENACC, 'b.f90': '!$acc wait\n' }, 'openmp', { engine: 'clacc' });
  expect(out.read('a.c')).not.toContain('acc');
  expect(placesOf(result)).toEqual(['b.f90:1 blocker']);
});

test('an engine that is missing, fails or does not fit says so, and nothing is written', async () => {
  const { out, port } = projectWith({ 'a.cu': CUDA });
  withEngine('hipify-perl', 'echo out of memory >&2; exit 1');
  await expect(port({ engine: 'hipify-perl' })).rejects.toThrow(/hipify-perl failed: out of memory/);
  await expect(port({ engine: 'clacc' })).rejects.toThrow(/Choose from: built-in, hipify-perl, hipify-clang/);
  const clacc = (await listEngines(recorder())).find(({ id }) => id === 'clacc');
  expect(clacc).toMatchObject({ available: false, problem: expect.stringMatching(/not found. Build the/) });
  expect(out.has('')).toBe(false);
});
