import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, portAndVerify } from '../../support/jobs';
import { cudaText, ported } from '../../support/ports';

const KERNEL = cudaText('one');
const OPENING = 'cmake_minimum_required(VERSION 3.18)\n';

/** Configures the port with real CMake, GCC standing in for icpx, and gives the command for each source and link. */
async function configured(files, ...defines) {
  const { out } = await ported(files, 'sycl');
  const toolchain = ['-DCMAKE_CXX_COMPILER=g++', '-DSYCL_FLAGS=-DSYCL_HERE', '-DCMAKE_EXPORT_COMPILE_COMMANDS=ON'];
  execFileSync('cmake', ['-S', out.folder, '-B', out.at('build'), ...toolchain, ...defines], { stdio: 'pipe' });
  const commands = JSON.parse(out.read('build/compile_commands.json'));
  return {
    compile: Object.fromEntries(commands.map(({ file, command }) => [path.relative(out.folder, file), command])),
    link: (target, folder = '.') => out.read(`build/${folder}/CMakeFiles/${target}.dir/link.txt`),
  };
}

test('the CUDA language goes; targets, options, flags and C stay', async () => {
  const { compile, link } = await configured(
    {
      'CMakeLists.txt': `${OPENING}project(p LANGUAGES C CXX CUDA)
option(BIG "A larger grid" OFF)
find_package(CUDAToolkit REQUIRED)
set(CMAKE_CUDA_ARCHITECTURES 70 80)
set(CMAKE_CUDA_FLAGS "\${CMAKE_CUDA_FLAGS} -Wno-deprecated-gpu-targets -DFROM_FLAGS")
add_subdirectory(lib)
add_executable(app main.c)
target_link_libraries(app PRIVATE kernels CUDA::cudart)
`,
      'lib/CMakeLists.txt': `file(GLOB SOURCES *.cu)
add_library(kernels STATIC \${SOURCES})
target_include_directories(kernels PUBLIC inc \${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
target_compile_options(kernels PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda -DDEVICE_SIDE>)
target_compile_features(kernels PRIVATE cuda_std_17)
set_target_properties(kernels PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
if(BIG)
  target_compile_definitions(kernels PRIVATE GRID=9)
endif()
`,
      'lib/a.cu': KERNEL,
      'lib/inc/a.h': '',
      'main.c': 'int main(void) {}\n',
    },
    '-DBIG=ON',
  );
  for (const part of ['SYCL_HERE', 'FROM_FLAGS', 'DEVICE_SIDE', 'GRID=9', 'lib/inc'])
    expect(compile['lib/a.cpp']).toContain(part);
  expect(compile['lib/a.cpp']).not.toMatch(/lambda|gpu-targets/);
  expect(compile['main.c']).toMatch(/^\S*\/cc (?!.*SYCL_HERE)/);
  expect(link('app')).toMatch(/g\+\+ .*SYCL_HERE(?!.*cudart).*libkernels/);
});

test("FindCUDA's commands become CMake's own", async () => {
  const { compile, link } = await configured({
    'CMakeLists.txt': `${OPENING}project(p)
find_package(CUDA REQUIRED)
if(NOT CUDA_FOUND)
  message(FATAL_ERROR "No CUDA")
endif()
list(APPEND CUDA_NVCC_FLAGS -arch=sm_35 -DOLD_STYLE)
cuda_include_directories(inc)
cuda_add_executable(app a.cu)
target_link_libraries(app \${CUDA_LIBRARIES} m)
`,
    'a.cu': KERNEL,
    'inc/a.h': '',
  });
  expect(compile['a.cpp']).toMatch(/^(?!.*sm_35)(?=.*OLD_STYLE)(?=.*\/inc)/);
  expect(link('app')).toMatch(/SYCL_HERE.*-lm/);
});

test('an optional CUDA part is switched on', async () => {
  const { compile } = await configured({
    'CMakeLists.txt': `${OPENING}project(p CXX)
include(CheckLanguage)
check_language(CUDA)
if(CMAKE_CUDA_COMPILER)
  enable_language(CUDA)
  add_executable(app a.cu)
endif()
`,
    'a.cu': KERNEL,
  });
  expect(compile['a.cpp']).toContain('SYCL_HERE');
});

test('what is meant for nvcc alone reaches its successor, and no library of the toolkit is looked for', async () => {
  const { compile, link } = await configured({
    'CMakeLists.txt': `${OPENING}project(p CUDA)
add_executable(app a.cu)
if(CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA")
  add_compile_definitions(BY_ID)
endif()
get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
if("CUDA" IN_LIST languages)
  add_compile_definitions(BY_LIST)
endif()
target_compile_definitions(app PRIVATE $<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:BY_BOTH> $<$<CUDA_COMPILER_ID:NVIDIA>:BY_TEST>)
find_library(RUNTIME NAMES cudart NO_DEFAULT_PATH REQUIRED)
target_link_libraries(app \${RUNTIME})
`,
    'a.cu': KERNEL,
  });
  expect(compile['a.cpp'].match(/BY_\w+/g).sort()).toEqual(['BY_BOTH', 'BY_ID', 'BY_LIST', 'BY_TEST']);
  expect(link('app')).not.toContain('cudart');
});

test('with no build file, each main becomes a program, whatever its name', async () => {
  const main = 'int main() {}\n';
  const { compile, link } = await configured({ 'one.cu': main, "it's $(two) é.cu": main, 'shared.cu': KERNEL });
  expect(Object.keys(compile)).toHaveLength(3);
  expect(link('one')).toContain('_common');
});

test('a Makefile that hands C and CUDA to nvcc at once builds with icpx and runs', async () => {
  const result = await portAndVerify(
    folderWith({
      Makefile: 'app: a.cu plain.c\n\tnvcc -O2 -DSTART=40 -arch=sm_70 a.cu plain.c -o app\n',
      'plain.c': 'int start(void) { int new = START; return new; }\n',
      'a.cu': `#include <cstdio>
extern "C" int start(void);
__global__ void add(int *a) { *a += 2; }
int main() {
  int *a;
  cudaMallocManaged(&a, sizeof *a);
  *a = start();
  add<<<1, 1>>>(a);
  cudaDeviceSynchronize();
  printf("sum %d\\n", *a);
}
`,
      'expected.txt': 'sum 42\n',
    }),
    'sycl',
  );
  expect(result.verdict, result.log).toBe('matches');
});
