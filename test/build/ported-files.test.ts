import { expect, test } from 'vitest';
import { namesPortedFile } from '../../main/build/ported-files';

const code = new Map(
  Object.entries({
    'gpu/main.cpp': '',
    'gpu/my kernel.cpp': '',
    'gpu/kernel.cuh': '',
    'cpu/main.cpp': '',
    'cpu/other.cpp': '',
    'both/outer.h': '#include "../gpu/kernel.cuh"',
    'both/user.cpp': '#include "outer.h"',
  }),
);
const files = Object.fromEntries(
  [...code.keys()].map((file) => [file, { source: file, hunks: file.startsWith('gpu/') ? 1 : 0 }]),
);
const project = { code, buildFolder: '', manifest: { files } };

test.each([
  ['icpx gpu/*.cpp', true],
  ['icpx cpu/*.cpp', false],
  ['icpx *.cpp', false],
  ['icpx */*.cpp', true],
  ['icpx /p/gpu/m*.cpp', true],
  ['cd gpu && icpx *.cpp', true],
  ['cd cpu && icpx *.cpp', false],
  ['cd gpu\nicpx *.cpp', false],
  ['for one in gpu; do cd $one; icpx *.cpp; done', true],
  ["make[1]: Entering directory '/p/gpu'\nicpx *.cpp", true],
  ["make[1]: Entering directory '/p/cpu'\nicpx main.cpp", false],
  ['icpx cpu/main.cpp', false],
  ['icpx "gpu/my kernel.cpp"', true],
  ['icpx both/user.cpp', true],
  ['icpx CMakeFiles/app.dir/gpu/main.cpp.o', true],
  ['icpx CMakeFiles/app.dir/cpu/main.cpp.o', false],
])('%j compiles a ported file: %s', (commands, expected) => {
  expect(namesPortedFile(project, '/p', commands)).toBe(expected);
});
