import fs from 'node:fs';
import { expect, test } from 'vitest';
import { run } from '../../main/build/run';
import { portProject } from '../../main/port';
import { LIMITS } from '../../main/port/limits';
import { folderWith, recorder } from '../support/jobs';

test("a port that writes to its linked data gets a copy, and the source's stays", async () => {
  const names = ['input', 'replaced', 'appended', 'patched', 'by-make'];
  const source = folderWith({
    Makefile: 'app: main.c\n\t$(CC) -fopenacc main.c -o app\n\techo made >by-make.dat\n',
    'main.c': `#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>
int main(void) {
  int first[1] = {fgetc(fopen("input.dat", "r"))};
#pragma acc parallel loop copy(first)
  for (int i = 0; i < 1; i++) first[i]++;
  fputc(first[0], fopen("replaced.dat", "w"));
  fputc(first[0], fopen("latest.dat", "a"));
  return write(open("patched.dat", O_RDWR), "b", 1) != 1;
}`,
  });
  const large = Buffer.alloc(LIMITS.copiedBytes + 1, 'a');
  for (const name of names) fs.writeFileSync(`${source}/${name}.dat`, large);
  fs.symlinkSync('appended.dat', `${source}/latest.dat`);
  const { directory: folder } = await portProject({ source, target: 'openmp', out: `${folderWith()}/port` });
  const context = recorder();
  expect((await run({ folder }, context)).outcome?.exitCode, context.log).toBe(0);

  expect(names.filter((name) => !fs.readFileSync(`${source}/${name}.dat`).equals(large))).toEqual([]);
  const text = (name) => fs.readFileSync(`${folder}/${name}.dat`, 'latin1').replace(/aa+/, '...');
  expect(names.map(text)).toEqual(['...', 'b', '...b', 'b...', 'made\n']);
  expect(fs.lstatSync(`${folder}/input.dat`).isSymbolicLink()).toBe(true);
});
