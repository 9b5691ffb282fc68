import { expect, test } from 'vitest';
import { parseDiagnostics } from '../../main/build/diagnostics';

test.each([
  ['Clang', "a.cpp:3:5: error: unknown type name 'x'", { file: 'src/a.cpp', line: 3, column: 5 }],
  ['nvcc', 'a.cu(7): error: identifier "x" is undefined', { file: 'src/a.cu', line: 7 }],
  ['gfortran', 'a.f90:4:9:\n\n 4 | x = y\nError: Symbol y has no type', { file: 'src/a.f90', line: 4 }],
  ['a sub-make', "make[1]: Entering directory '/p/lib'\nb.c:1:1: error: no", { file: 'lib/b.c' }],
  [
    'a library header',
    '/usr/x.h:9:1: error: no match\na.cpp:2:1: note: in instantiation',
    { file: 'src/a.cpp', line: 2 },
  ],
  ['the linker', "ld: a.o: undefined reference to `f'", { message: "undefined reference to `f'" }],
  ['Make', 'Makefile:2: *** missing separator.  Stop.', { file: 'src/Makefile', message: 'missing separator' }],
  [
    'CMake',
    'CMake Error at CMakeLists.txt:3 (find_package):\n  No MPI\n  here.\n',
    { line: 3, message: 'No MPI here.' },
  ],
])('reads an error of %s', (_, output, expected) => {
  expect(parseDiagnostics(output, '/p', '/p/src')).toMatchObject([{ severity: 'error', ...expected }]);
});

test('errors come first, and what the host and device passes both say comes once', () => {
  const output = 'a.cpp:1:1: warning: unused\na.cpp:2:1: error: wrong\n'.repeat(2);
  expect(parseDiagnostics(output, '/p', '/p').map(({ message }) => message)).toEqual(['wrong', 'unused']);
});
