import { expect, test } from 'vitest';
import { build } from '../../main/build/build';
import { writeSettings } from '../../main/build/settings';
import { hardwareFindings, windowsDrive } from '../../main/doctor/findings';
import { survey } from '../../main/doctor/survey';
import { dataPath } from '../../main/jobs/folders';
import { cli } from '../support/cli';
import { folderWith, recorder } from '../support/jobs';
import { newUser, SYCL_PREFIX, vectorAddPort, withConfig, withEnvironment } from '../support/machine';

const NVIDIA_SMI = '#!/bin/sh\necho "0, GPU-aaaa, NVIDIA H200, 143771 MiB, 580.178.04, 9.0"';
const CUDA_13 = { 'bin/ptxas': '#!/bin/sh\necho "Cuda compilation tools, release 13.0, V13.0.88"' };

test('doctor proves toolchains, and explains mixed runtimes, a missing back end and a rejected CUDA', async () => {
  const broken = '#!/bin/sh\n[ "$1" = --version ] && exec g++ --version; echo "cc1plus is missing" >&2; exit 1';
  const tools = folderWith({ ...CUDA_13, 'bin/nvidia-smi': NVIDIA_SMI, 'broken/g++': broken });
  withConfig({ profiles: [{ id: 'broken', compiler: `${tools}/broken/g++` }] });
  const env = {
    HOME: folderWith(),
    XDG_DATA_HOME: dataPath('..'),
    PATH: `${tools}/bin:/usr/bin:/bin`,
    LD_LIBRARY_PATH: `${SYCL_PREFIX}/lib:${folderWith({ 'libsycl.so.7': '' })}`,
  };
  const { toolchains, devices, findings } = (await cli(['doctor', '--json'], { env })).json();
  const byId = Object.fromEntries(toolchains.map((one) => [one.id, one]));

  expect(devices).toMatchObject([{ id: 'nvidia:0', kind: 'gpu', name: 'NVIDIA H200' }, { id: 'cpu' }]);
  expect(byId.icpx).toMatchObject({ ready: true, problem: null });
  expect(byId.icpx.deviceProblems).toEqual({ cpu: null, 'nvidia:0': expect.stringContaining('no CUDA back end') });
  expect(byId.broken).toMatchObject({ ready: false, problem: expect.stringContaining('cc1plus is missing') });
  expect(Object.fromEntries(findings.map(({ code, fix }) => [code, fix]))).toMatchObject({
    'mixed-runtimes': expect.stringContaining('one toolchain at a time'),
    'no-back-end': expect.stringContaining('configure.py --cuda'),
    'cuda-version': expect.stringContaining('cuda-version=12.8'),
  });
});

test('an nvcc that a script on PATH calls is listed once', async () => {
  const nvcc = '#!/bin/sh\necho "Cuda compilation tools, release 11.1, V11.1.1"; echo "#\\$ _HERE_=${0%/*}" >&2';
  const [toolkit, other] = [1, 2].map(() => folderWith({ 'bin/nvcc': nvcc }));
  const scripts = folderWith({ nvcc: `#!/bin/sh\nexec ${toolkit}/bin/nvcc "$@"` });
  withEnvironment({ ...newUser(), PATH: `${scripts}:${other}/bin:/usr/bin:/bin`, CUDA_PATH: toolkit });
  const { toolchains } = await survey({}, recorder());
  expect(toolchains.filter(({ name }) => name === 'nvcc 11.1').map(({ profile }) => profile.compiler)).toEqual([
    `${scripts}/nvcc`,
    `${other}/bin/nvcc`,
  ]);
});

test('architecture flags follow the device', async () => {
  const tools = folderWith({
    'bin/nvidia-smi': NVIDIA_SMI,
    'bin/ptxas': CUDA_13['bin/ptxas'].replaceAll('13.0', '12.8'),
  });
  withEnvironment({ PATH: `${tools}/bin:${process.env.PATH}` });
  const folder = await vectorAddPort();
  await writeSettings(folder, { version: 1, port: { command: 'echo "<$SYCL_TARGET_FLAGS>"' }, original: {}, runs: [] });
  const context = recorder();
  await build({ folder, device: 'nvidia:0' }, context);
  expect(context.log).toContain('<-fsycl-targets=nvidia_gpu_sm_90 -Xarch_device -mllvm=-unroll-threshold=1200 ');
});

test('a GPU without permission, or without a driver, has its fix', () => {
  expect(hardwareFindings('closed /dev/dri/renderD128 render\ngpu 0x8086\n', [])).toMatchObject([
    { code: 'gpu-permission', fix: expect.stringContaining('usermod -aG render') },
  ]);
  expect(hardwareFindings('gpu 0x10de\n', [])).toMatchObject([{ code: 'gpu-driver' }]);
  expect(hardwareFindings('gpu 0x10de\n', [{ kind: 'gpu', vendor: 'nvidia' }])).toEqual([]);
});

test('a project on a Windows drive under WSL is found', () => {
  const mounts = '/dev/sdc / ext4 rw 0 0\nC:\\134 /mnt/c 9p rw,aname=drvfs;path=C:\\ 0 0\n';
  expect(windowsDrive('/mnt/c/my code', mounts)).toMatchObject([{ fix: expect.stringContaining("'/mnt/c/my code'") }]);
  expect(windowsDrive('/mnt/code', mounts)).toEqual([]);
});
