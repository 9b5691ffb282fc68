import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { build } from '../../main/build/build';
import { run } from '../../main/build/run';
import { shellLaunch } from '../../main/doctor/shell';
import { survey } from '../../main/doctor/survey';
import { dataPath } from '../../main/jobs/folders';
import { portProject } from '../../main/port';
import { verify } from '../../main/verify/verify';
import { folderWith, recorder } from '../support/jobs';
import {
  cProject,
  eventually,
  inTerminal,
  newUser,
  SYCL_PREFIX,
  vectorAddPort,
  withConfig,
  withEnvironment,
} from '../support/machine';
import { oneApiStandIn } from '../support/oneapi';

async function expectMatches(request) {
  const context = recorder();
  const result = await verify(request, context);
  expect(result.verdict, `${result.reason}\n${context.log}`).toBe('matches');
  return { ...result, log: context.log };
}

test('builds and the terminal get the environment of setvars.sh, whatever the caller had loaded', async () => {
  const folder = await vectorAddPort();
  const user = newUser();
  folderWith({ '.bashrc': 'export PATH=/usr/bin:/bin LD_LIBRARY_PATH=/elsewhere\n' }, user.HOME);
  withEnvironment({
    ...user,
    ONEAPI_ROOT: oneApiStandIn(),
    SETVARS_COMPLETED: '1',
    SHELLOPTS: 'nounset',
    SHELL: '/bin/bash',
  });
  fs.appendFileSync(`${folder}/CMakeLists.txt`, 'message(STATUS "loaded: $ENV{STAND_IN_LOADED}")\n');
  expect((await expectMatches({ folder })).log).toContain('loaded: yes');

  const terminal = inTerminal(await shellLaunch({ folder }, recorder()));
  terminal.write('echo "<$STAND_IN_LOADED $(command -v icpx) $LD_LIBRARY_PATH>"\r');
  await eventually(() => expect(terminal.shown).toContain(`<yes ${SYCL_PREFIX}/bin/icpx ${SYCL_PREFIX}/lib`));
});

test('a set-up script that fails is shown as failed', async () => {
  const folder = await vectorAddPort();
  withEnvironment({
    ...newUser(),
    ONEAPI_ROOT: oneApiStandIn({ 'setvars.sh': 'echo ":: ERROR: no compiler"; return 1' }),
  });
  const problem = /Setting up .*setvars\.sh failed: :: ERROR: no compiler/;
  await expect(build({ folder }, recorder())).rejects.toThrow(problem);
  await expect(shellLaunch({ folder }, recorder())).rejects.toThrow(problem);
  const { toolchains } = await survey({}, recorder());
  expect(toolchains.find(({ id }) => id === 'icpx')).toMatchObject({
    ready: false,
    problem: expect.stringMatching(problem),
  });
});

test('each oneAPI version is a toolchain of its own', async () => {
  const version = (number: string) => ({
    [`${number}/oneapi-vars.sh`]: 'export PATH="$(dirname "${BASH_SOURCE[0]}")/bin:$PATH"',
    [`${number}/bin/icpx`]: `#!/bin/sh\necho 'Intel(R) oneAPI DPC++/C++ Compiler ${number}.0 (${number}.0.20240101)'`,
  });
  withEnvironment({ ...newUser(), ONEAPI_ROOT: oneApiStandIn({ ...version('2024.2'), ...version('2025.0') }) });
  const { toolchains } = await survey({}, recorder());
  const found = toolchains.filter(({ name }) => name.startsWith('icpx')).map(({ id }) => id);
  expect(found).toEqual(['icpx', 'icpx-2025.0.0', 'icpx-2024.2.0']);
});

test('a missing module is named', async () => {
  withEnvironment({ MODULEPATH: folderWith() });
  withConfig({ profiles: [{ id: 'old', compiler: 'g++', modules: ['gcc/4'] }] });
  await expect(build({ folder: cProject(''), toolchain: 'old' }, recorder())).rejects.toThrow(
    /module load gcc\/4 failed: .*unknown/s,
  );
});

test('a project builds and runs inside an Apptainer image', async () => {
  const tools = `${dataPath('test-tools', 'apptainer')}/bin`;
  // The image borrows the machine's /usr, and has a header and a file that exist nowhere else.
  const sandbox = folderWith({
    'opt/inside/include/inside.h': '#define FILE_NAME "/opt/inside/word"',
    'opt/inside/word': 'x',
  });
  for (const name of ['usr', 'etc/alternatives']) fs.mkdirSync(`${sandbox}/${name}`, { recursive: true });
  for (const name of ['bin', 'lib', 'lib64']) fs.symlinkSync(`usr/${name}`, `${sandbox}/${name}`);
  const image = `${folderWith()}/tools.sif`;
  withEnvironment({ PATH: `/usr/bin:/bin:${tools}`, APPTAINER_USERNS: '1', APPTAINER_BIND: '/usr,/etc/alternatives' });
  execFileSync('apptainer', ['--silent', 'build', image, sandbox]);
  withConfig({ profiles: [{ id: 'boxed', compiler: 'g++', image, prefixes: ['/opt/inside'] }] });
  const folder = cProject('#include <inside.h>\nputchar(fgetc(fopen(FILE_NAME, "r")));');
  const context = recorder();
  await run({ folder, toolchain: 'boxed' }, context);
  expect(context.stdout, context.log).toBe('x');
});

test('a port runs although the shell has a second SYCL runtime on its library path', async () => {
  const other = folderWith({
    'lib/crash.c': '#include <signal.h>\n__attribute__((constructor)) void crash(void) { raise(SIGSEGV); }',
  });
  execFileSync('gcc', ['-shared', '-fPIC', 'crash.c', '-o', 'libsycl.so.8'], { cwd: `${other}/lib` });
  // The compiler is on PATH too, although its environment was never activated.
  const PATH = `/usr/bin:/bin:${SYCL_PREFIX}/bin`;
  withEnvironment({ PATH, LD_LIBRARY_PATH: `${other}/lib:/own/lib`, ONEAPI_DEVICE_SELECTOR: 'cuda:*' });
  const folder = await vectorAddPort();
  const { build } = await expectMatches({ folder });

  const env = { LD_LIBRARY_PATH: `${other}/lib:${SYCL_PREFIX}/lib` };
  expect(spawnSync(`${folder}/${build.programs[0]}`, { env }).status).not.toBe(0);
  expect((await shellLaunch({ folder }, recorder())).env.LD_LIBRARY_PATH).toBe(`${SYCL_PREFIX}/lib:/own/lib`);
});

test('a port that uses MPI runs on two ranks', async () => {
  const source = folderWith({
    Makefile: `ranks: main.o kernel.o
\tmpicxx main.o kernel.o -o ranks -lcudart
main.o: main.cpp
\tmpicxx -c main.cpp
kernel.o: kernel.cu
\tnvcc -c kernel.cu
`,
    'kernel.cu': `__global__ void square(int *value) { *value *= *value; }
int squared(int number) {
  int *value;
  cudaMallocManaged(&value, sizeof(int));
  *value = number;
  square<<<1, 1>>>(value);
  cudaDeviceSynchronize();
  return *value;
}`,
    'main.cpp': `#include <mpi.h>
#include <cstdio>
int squared(int number);
int main(int argc, char **argv) {
  int rank, sum;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  int mine = squared(rank + 3);
  MPI_Reduce(&mine, &sum, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
  if (rank == 0) std::printf("sum: %d\\n", sum);
  return MPI_Finalize();
}`,
    'expected.txt': 'sum: 25\n',
  });
  withEnvironment({ OMPI_ALLOW_RUN_AS_ROOT: '1', OMPI_ALLOW_RUN_AS_ROOT_CONFIRM: '1', OMPI_MCA_btl: 'self,vader' });
  const { directory } = await portProject({ source, target: 'sycl', out: `${folderWith()}/port` });
  await expectMatches({ folder: directory, launcher: 'mpirun --oversubscribe -n 2' });
});

test('a missing library is named before the build, and a prefix supplies it', async () => {
  const folder = cProject('#include <gsl/gsl_planted.h>\nprintf("%d", PLANTED);');
  const context = recorder();
  expect((await build({ folder }, context)).problem).toMatch(/does not find GSL/);
  expect(context.log).toMatch(/^The code includes gsl\/gsl_planted\.h/);

  withConfig({
    profiles: [
      { id: 'own', compiler: 'g++', prefixes: [folderWith({ 'include/gsl/gsl_planted.h': '#define PLANTED 5' })] },
    ],
  });
  await run({ folder }, context);
  expect(context.stdout).toBe('5');
});

test("a missing library's Fortran module is named before the build", async () => {
  const folder = folderWith({ 'main.f90': 'program main\n  USE netcdf\nend', Makefile: 'app:\n\t$(FC) main.f90\n' });
  const context = recorder();
  expect((await build({ folder }, context)).problem).toMatch(/nf-config is not on PATH/);
  expect(context.log).toMatch(/^The code uses NetCDF's Fortran module/);
});

test("conda's icpx finds the system's libraries", async () => {
  // Open MPI's packages bring libevent.
  const folder = folderWith({
    'main.cpp':
      '#include <cstdio>\n#include <event2/event.h>\nint main() { std::printf("%.2s", event_get_version()); }',
    'CMakeLists.txt': `cmake_minimum_required(VERSION 3.20)
project(outside CXX)
find_path(EVENT_HEADERS event2/event.h REQUIRED)
find_library(EVENT event_core REQUIRED)
add_executable(outside main.cpp)
target_include_directories(outside PRIVATE \${EVENT_HEADERS})
target_link_libraries(outside \${EVENT} event_pthreads)`,
  });
  const context = recorder();
  await run({ folder, toolchain: 'icpx' }, context);
  expect(context.stdout, context.log).toBe('2.');
});
