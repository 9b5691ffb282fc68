import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contentsOf, cudaText, ported, projectWith } from '../support/ports';

const CASES = path.resolve(import.meta.dirname, '../cases/cuda');
const FILLER = Object.fromEntries([...'abcdefghijkl'].map((name) => [`more/${name}.cu`, cudaText(`${name}_kernel`)]));

/** Ports again, checks the result against a port made afresh, and tells whether all had to be translated. */
async function portAgain({ top, out, port }) {
  const steps = [];
  await port({ onProgress: (step) => steps.push(step) });
  await port({ out: `${top}/fresh` });
  expect(contentsOf(out.folder)).toEqual(contentsOf(`${top}/fresh`));
  fs.rmSync(`${top}/fresh`, { recursive: true });
  return steps.includes('Translating') ? 'all' : 'part';
}

test.each(['hip', 'sycl'])('a change that stays in its file is ported alone (%s)', async (target) => {
  const project = await ported({ ...FILLER, 'a.cu': cudaText('one') }, target);
  project.source.edit('a.cu', '// one is next', 'cudaMemset(a, 1, 4);');
  expect(await portAgain(project)).toBe('part');
});

test('beside the source, only a file that the code names counts as a change', async () => {
  const project = await ported({
    ...FILLER,
    'a.cu': `#include "../extra.h"\nauto above = "../a/../";\n${cudaText('one')}`,
  });
  fs.writeFileSync(`${project.top}/notes.txt`, '');
  expect(await portAgain(project)).toBe('part');
  fs.writeFileSync(`${project.top}/extra.h`, '');
  await project.port();
  expect(project.out.has('extra.h')).toBe(true);
});

test('a change that reaches another file ports everything', async () => {
  const project = await ported(
    {
      ...FILLER,
      'a.cu': '__device__ int lane();\n__global__ void k(int *a) { *a = lane(); }\nvoid f() { k<<<1, 32>>>(0); }\n',
      'b.cu': '__device__ int lane() { return 1; }\n',
    },
    'sycl',
  );
  project.source.edit('b.cu', 'return 1', 'return __shfl_sync(~0u, 1, 0)');
  expect(await portAgain(project)).toBe('all');
});

test.each(['hip', 'sycl'])('after random changes, the port is the one made afresh (%s)', async (target) => {
  const project = projectWith({}, target);
  const { source, port } = project;
  fs.cpSync(CASES, source.folder, { recursive: true });
  await port();
  const files = Object.keys(contentsOf(source.folder)).filter((file) => /\.(cuh?|h|cpp)$/.test(file));
  const lines = files.flatMap((file) => source.read(file).match(/^ .*;\n/gm) ?? []);
  const change = fc.tuple(fc.nat(), fc.nat(), fc.nat(), fc.boolean());
  const ways = [];
  for (const [which, where, what, isAdded] of fc.sample(fc.noBias(change), { seed: 7, numRuns: 25 })) {
    const file = files[which % files.length];
    const own = source.read(file).split(/(?<=\n)/);
    const statements = own.flatMap((line, at) => (line.endsWith(';\n') ? at : []));
    own.splice(
      statements[where % statements.length],
      Number(!isAdded),
      ...(isAdded ? [lines[what % lines.length]] : []),
    );
    source.write(file, own.join(''));
    ways.push(await portAgain(project));
  }
  expect(ways.filter((way) => way === 'part').length).toBeGreaterThan(12);
});
