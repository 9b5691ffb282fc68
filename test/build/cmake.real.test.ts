import { expect, test } from 'vitest';
import { build } from '../../main/build/build';
import { folderWith, portAndBuild, recorder } from '../support/jobs';

const WITH_OPENACC =
  'int main(void) {\n  int a[4];\n#pragma acc parallel loop\n  for (int i = 0; i < 4; i++) a[i] = i;\n}';

test('a ported file counts as compiled whatever its name, and a namesake in another folder does not', async () => {
  const source = folderWith({
    'CMakeLists.txt':
      'cmake_minimum_required(VERSION 3.18)\nproject(a C)\nadd_subdirectory(cpu)\nadd_subdirectory(gpu)\n',
    'cpu/CMakeLists.txt': 'add_executable(on-cpu "my main.c")\n',
    'cpu/my main.c': 'int main(void) { return 0; }',
    'gpu/CMakeLists.txt': 'add_executable(on-gpu "my main.c")\n',
    'gpu/my main.c': WITH_OPENACC,
  });
  const { problem, port } = await portAndBuild(source, 'openmp', { target: 'on-cpu' });
  expect(problem).toContain('compiled no ported file');
  expect((await build({ folder: port.directory, target: 'on-gpu' }, recorder())).ok).toBe(true);
});

test('a name that CMake cannot take is given as the cause', async () => {
  const folder = folderWith({ 'a;b.c': 'int main(void) { return 0; }' });
  expect((await build({ folder }, recorder())).problem).toContain('Rename a;b.c');
});
