import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { ICPX_FLAGS } from '../../../main/translate/build-files/sycl';
import { cudaText, ported } from '../../support/ports';

const KERNEL = cudaText('one');

/** What real Make would run in the port, with the compiler and its own flags shortened to `SYCL`. */
async function commandsOf(Makefile, files = {}, args = [], target = 'sycl') {
  const { out } = await ported({ Makefile, 'a.cu': KERNEL, ...files }, target);
  return execFileSync('make', ['--dry-run', '--no-print-directory', ...args], { cwd: out.folder, encoding: 'utf8' })
    .replaceAll(new RegExp(`icpx .*?${ICPX_FLAGS.join(' ')}`, 'g'), 'SYCL')
    .replace(/(?:[ \t]|\\\n)+/g, ' ')
    .trim()
    .split(/ ?\n/);
}

test('an extension that a variable holds follows the files', async () => {
  const commands = await commandsOf('EXT = cu\nLABEL = cu\napp: a.$(EXT)\n\tnvcc $< -o $(LABEL)\n');
  expect(commands).toEqual(['SYCL a.cpp -o cu']);
});

test.each([
  ['-arch=sm_70 -O3 -lineinfo', '-O3'],
  ['-gencode arch=compute_70,code=sm_70 -DSIZE=4 -Iinc', '-DSIZE=4 -Iinc'],
  ['-DN=4', '-includeportwright/before_macros.hpp -DN=4'],
  ['-Xcompiler -Wall,-fPIC --ptxas-options=-v', '-Wall -fPIC'],
  ['-Xcompiler "-Wall -Wextra" -m64', '-Wall -Wextra -m64'],
  ['-std=c++11 --expt-relaxed-constexpr -rdc=true', '-std=c++17'],
  ['-ccbin g++ -lcudart -lm', '-lm'],
])('nvcc %s', async (flags, expected) => {
  const commands = await commandsOf(`FLAGS = ${flags}\napp: a.cu\n\tnvcc $(FLAGS) a.cu -o app\n`);
  expect(commands).toEqual([`SYCL ${expected} a.cpp -o app`]);
});

test.each([
  ['ARCH_FLAG = -arch=', '$(ARCH_FLAG)sm_70', ''],
  ['SM = 70', '-arch=sm_$(SM) -arch sm_$(SM)', ''],
  ['A = -arch', '$(A) sm_70 $(A)=sm_80', ''],
  ['A = arch', '-$(A)=sm_70', ''],
  ['A = -arch=sm_\nSM = 70\nFLAGS = $(A)$(SM) -DSIZE', '$(FLAGS)', '-DSIZE'],
  ['A = -DSIZE\nA += -g -arch=', '$(A)sm_70', '-DSIZE -g'],
  ['A = -Xlinker\nA += -s', '$(A) a,b', '-Xlinker -s a,b'],
  ['G = -gencode', '$(G) arch=compute_70,code=sm_70 -g', '-g'],
  ['SMS = 70 80', '$(addprefix -arch=sm_,$(SMS)) $(patsubst %,-arch=sm_%,$(SMS)) $(SMS:%=-code=sm_%)', ''],
  ['HOST = -Xcompiler', '$(HOST) -fPIC,-Wall $(HOST)=-fopenmp', '-fPIC -Wall -fopenmp'],
  ['YEAR = 11', '-std=c++$(YEAR)', '-std=c++17'],
  ['STD = -std=c++', '$(STD)11 $(STD)20', '-std=c++17 -std=c++20'],
  ['LIBS = cudart m', '$(addprefix -l,$(LIBS))', '-lm'],
  ['A = -arch=sm_70\nB = -g\nLEVEL = 2', '$(A)$(B) $(A) -O$(LEVEL)', '-g -O2'],
])('with %j, nvcc %s', async (variables, flags, expected) => {
  const commands = await commandsOf(`${variables}\napp: a.cu\n\tnvcc ${flags} a.cu -o app\n`);
  expect(commands).toEqual([`SYCL ${expected} a.cpp -o app`.replace('  ', ' ')]);
});

test('a variable inside a flag can still be set', async () => {
  const commands = await commandsOf('YEAR = 11\napp:\n\tnvcc -std=c++$(YEAR) a.cu -o app\n', {}, ['YEAR=20']);
  expect(commands).toEqual(['SYCL -std=c++20 a.cpp -o app']);
});

test.each(['nvcc is required', 'The CUDA toolkit is missing'])('a port does not stop at "%s"', async (words) => {
  const commands = await commandsOf(`ifndef HAS_NVCC\n$(error ${words})\nendif\napp:\n\tnvcc a.cu -o app\n`);
  expect(commands).toEqual(['SYCL a.cpp -o app']);
});

test('device code stays optimised in a debug build', async () => {
  const commands = await commandsOf('app:\n\tnvcc -O0 a.cu -o app\n');
  expect(commands).toEqual(['SYCL -O0 a.cpp -o app -Xarch_device -O2']);
});

test('targets, options and pattern rules are kept', async () => {
  const Makefile = `CC = nvcc
DEBUG = no
ifeq ($(DEBUG),yes)
  CFLAGS += -DDEBUG
endif
source = a.cu
obj = $(source:.cu=.o)
app: $(obj)
\t$(CC) $(CFLAGS) $(obj) -o $@
%.o: %.cu
\t$(CC) $(CFLAGS) -c $< -o $@
run: app
\t./app -arch=x
`;
  expect(await commandsOf(Makefile, {}, ['DEBUG=yes', 'run'])).toEqual([
    'SYCL -DDEBUG -c a.cpp -o a.o',
    'SYCL -DDEBUG a.o -o app',
    './app -arch=x',
  ]);
});

test('patterns for .cu and .cpp keep their own files and flags', async () => {
  const Makefile = `OBJ = $(patsubst %.cu,%.o,$(wildcard *.cu)) $(patsubst %.cpp,%.o,$(wildcard *.cpp))
app: $(OBJ)
\tg++ $^ -o $@ -L/usr/local/cuda/lib64 -lcudart
%.o: %.cu
\tnvcc -DGPU -c $<
%.o: %.cpp
\tg++ -DHOST -c $<
`;
  expect(await commandsOf(Makefile, { 'host.cpp': 'int host;\n' })).toEqual([
    'SYCL -DGPU -c a.cxx',
    'SYCL -DHOST -c host.cpp',
    'SYCL a.o host.o -o app',
  ]);
});

test('C stays C, and the link goes through the SYCL compiler', async () => {
  const Makefile =
    'app: a.o c.o\n\tgcc a.o c.o -o app -lcudart\na.o: a.cu\n\tnvcc -c a.cu\nc.o: c.c\n\tnvcc -DX -c c.c\n';
  expect(await commandsOf(Makefile, { 'c.c': 'int class;\n' })).toEqual([
    'SYCL -c a.cpp',
    expect.stringMatching(/^cc .*-DX -c c.c$/),
    'SYCL a.o c.o -o app',
  ]);
});

test('a C compiler does not get what stands for fast maths in device code', async () => {
  const Makefile =
    'FLAGS = -use_fast_math -DX\napp: a.o c.o\n\tnvcc $^\n.c.o:\n\tnvcc $(FLAGS) -c $<\n%.o: %.cu\n\tnvcc $(FLAGS) -c $<\n';
  const [kernel, plain] = await commandsOf(Makefile, { 'c.c': 'int class;\n' });
  expect(kernel).toContain('-Xarch_device -ffast-math');
  expect(plain).toMatch(/^cc .*-DX -c c.c$/);
  expect(plain).not.toMatch(/Xarch|math/i);
});

test('a shared fragment outside the folder is ported with it', async () => {
  const { source, out, port } = await ported({ 'x.cu': KERNEL }, 'sycl');
  source.write('common/make.config', 'CUDA_DIR = /usr/local/cuda\nNVCC = $(CUDA_DIR)/bin/nvcc -arch=sm_35\n');
  source.write('common/inc/shared.h', 'cudaError_t check();\n');
  source.write('app/a.cu', `#include "shared.h"\n${KERNEL}`);
  source.write('app/Makefile', 'include ../common/make.config\napp: a.cu\n\t$(NVCC) -I../common/inc a.cu -o app\n');
  const { directory } = await port({ source: source.at('app'), out: `${out.folder}-2` });
  const command = execFileSync('make', ['-n'], { cwd: `${directory}/app`, encoding: 'utf8' });
  expect(command).toMatch(/^icpx [^\n]*-I..\/common\/inc a.cpp -o app\n$/);
  expect(command).not.toMatch(/sm_35|cuda/);
  expect(source.read('../port-2/common/inc/shared.h')).not.toContain('cuda');
});

test('the toolchain is a set of variables', async () => {
  const variables = ['SYCL_CXX=acpp', 'SYCL_FLAGS=', 'SYCL_TARGET_FLAGS=--acpp-targets=generic'];
  const [command] = await commandsOf('app:\n\tnvcc a.cu -o app\n', {}, variables);
  expect(command).toMatch(/^acpp (?!.*-fsycl).* --acpp-targets=generic a.cpp -o app$/);
});

test('a check for the toolkit no longer stops the build', async () => {
  const Makefile = 'ifeq ($(wildcard /no/nvcc),)\n$(error nvcc was not found)\nendif\napp:\n\tnvcc a.cu -o app\n';
  expect(await commandsOf(Makefile)).toEqual(['SYCL a.cpp -o app']);
});

test('HIP gets its architecture and the ROCm libraries', async () => {
  const [command] = await commandsOf('app:\n\tnvcc -arch=sm_80 a.cu -o app -lcublas\n', {}, [], 'hip');
  expect(command).toMatch(/^hipcc .*--offload-arch=gfx90a a.cpp -o app -lhipblas$/);
});

test('OpenACC flags give way to offload flags', async () => {
  const files = { 'b.f90': '!$acc wait\nend\n' };
  const Makefile = 'FC = nvfortran\nFFLAGS = -acc -gpu=cc80 -Minfo=accel -fast\napp:\n\t$(FC) $(FFLAGS) b.f90 -o app\n';
  const [command] = await commandsOf(Makefile, files, [], 'openmp');
  expect(command).toMatch(/^gfortran -fopenmp \S+ -ffree-line-length-none -O3 b.f90 -o app$/);
});

test('a compiler that is chosen where Make’s own still stands is chosen in a port to OpenMP too', async () => {
  const Makefile = 'ifeq ($(origin FC),default)\nFC = mpif90\nendif\napp: b.f90\n\t$(FC) -acc b.f90 -o app\n';
  const [command] = await commandsOf(Makefile, { 'b.f90': '!$acc wait\nend\n' }, [], 'openmp');
  expect(command).toMatch(/^mpif90 -fopenmp/);
});
