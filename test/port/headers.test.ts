import fs from 'node:fs';
import { expect, test } from 'vitest';
import { folderWith } from '../support/jobs';
import { cudaText, ported, projectWith } from '../support/ports';

test("a missing header of NVIDIA's samples is noted once, and -I brings it into the port", async () => {
  const user = `#include <helper_cuda.h>\n${cudaText('a')}`;
  const { result, top, out, port } = await ported({ 'a.cu': user, 'b.cu': user });
  expect(result.notes).toMatchObject([{ code: 'samples-header', file: 'a.cu' }]);

  const common = folderWith({ 'helper_cuda.h': 'void check(cudaError_t);\n' }, `${top}/Common`);
  expect((await port({ includeFolders: [common] })).notes).toEqual([]);
  expect(out.read('Common/helper_cuda.h')).toContain('void check(hipError_t);');
});

test('a header that cannot be ported is a blocker only if it is included', async () => {
  const wide = Buffer.from('\ufeffint x;', 'utf16le');
  const { result } = await ported({ 'a.cu': `#include "used.h"\n${cudaText('a')}`, 'used.h': wide, 'spare.h': wide });
  expect(result.notes.map(({ file, severity }) => `${file} ${severity}`)).toEqual(['used.h blocker', 'spare.h check']);
});

test('a source whose name is not UTF-8 is named with that cause, and the rest is ported', async () => {
  const { source, out, port } = projectWith({ 'a.cu': cudaText('a') });
  fs.writeFileSync(Buffer.concat([Buffer.from(source.folder), Buffer.from('/caf\xe9.c', 'latin1')]), 'int x;');
  expect((await port()).notes).toMatchObject([{ severity: 'blocker', message: expect.stringContaining('not UTF-8') }]);
  expect(out.read('a.cpp')).toContain('hipMemset');
});
