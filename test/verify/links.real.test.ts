import fs from 'node:fs';
import { expect, test } from 'vitest';
import { listFiles } from '../../main/jobs/files';
import { localHost } from '../../main/jobs/local';
import { folderWith, portAndVerify } from '../support/jobs';

test('links are followed, unless they lead to a folder that holds the project, or to a huge one', async () => {
  const top = folderWith({ 'project/main.c': '', 'data/small.txt': '' });
  folderWith(Object.fromEntries(Array.from({ length: 10_001 }, (_, index) => [index, ''])), `${top}/huge`);
  const links = { data: '../data', huge: '../huge', up: '..', loop: 'loop' };
  for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, `${top}/project/${name}`);
  expect([...(await listFiles(localHost, `${top}/project`)).keys()].sort()).toEqual(['data/small.txt', 'main.c']);
});

test("the original's copy has what lies in a linked folder, as a copy", async () => {
  const data = folderWith({ 'value.txt': '7' });
  const source = folderWith({
    'main.c': `#include <stdio.h>
int main(void) {
  int a[1] = {fgetc(fopen("data/value.txt", "r"))};
#pragma acc parallel loop copy(a)
  for (int i = 0; i < 1; i++) a[i]++;
  printf("sum: %d\\n", a[0]);
}`,
  });
  fs.symlinkSync(data, `${source}/data`);
  const { verdict, log, port } = await portAndVerify(source, 'openmp');
  expect(verdict, log).toBe('matches');
  expect(fs.lstatSync(`${port.directory}/.portwright/reference/data`).isSymbolicLink()).toBe(false);
});
