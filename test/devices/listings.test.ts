import { expect, test } from 'vitest';
import { parseAmdSmi, parseNvidiaSmi, parseRocminfo, parseXpuSmi } from '../../main/devices/listings';
import { parseSyclLs } from '../../main/devices/sycl-ls';
import { parseAcppInfo } from '../../main/toolchains/families/acpp';

const NVIDIA = `0, GPU-aaaa, NVIDIA H200, 143771 MiB, 580.178.04, 9.0
1, GPU-bbbb, Tesla K80, [N/A], 470.57.02
`;

test('nvidia-smi, also from a driver that gives no compute capability', () => {
  expect(parseNvidiaSmi(NVIDIA)).toMatchObject([
    { id: 'nvidia:0', name: 'NVIDIA H200', arch: 'sm_90', memoryMiB: 143771 },
    { id: 'nvidia:1', name: 'Tesla K80', arch: undefined },
  ]);
  expect(parseNvidiaSmi('NVIDIA-SMI has failed because it could not communicate with the driver.')).toEqual([]);
});

test('CUDA_VISIBLE_DEVICES hides and renumbers GPUs', () => {
  for (const visible of ['1', 'GPU-bb'])
    expect(parseNvidiaSmi(NVIDIA, visible)).toMatchObject([{ id: 'nvidia:0', uuid: 'GPU-bbbb' }]);
  expect(parseNvidiaSmi(NVIDIA, '')).toEqual([]);
});

test('sycl-ls gives one entry for each physical device, under its best back end', () => {
  const listing = `[opencl:cpu][opencl:0] Intel(R) OpenCL, AMD EPYC OpenCL 3.0 (Build 0) [2025.20.10.0.23_160000]
[opencl:gpu][opencl:1] Intel(R) OpenCL Graphics, Intel(R) Graphics [0x56a0] OpenCL 3.0 NEO  [24.13]
[level_zero:gpu][level_zero:0] Intel(R) Level-Zero, Intel(R) Graphics [0x56a0] 1.3 [1.3.29138]
[cuda:gpu][cuda:0] NVIDIA CUDA BACKEND, NVIDIA H200 9.0 [CUDA 13.0]
[hip:gpu][hip:0] AMD HIP BACKEND, AMD Instinct MI210 gfx90a:sramecc+:xnack- [HIP 60140.9]
SYCL Exception encountered: Native API failed.`;
  expect(parseSyclLs(listing).map(({ id, name, selector, arch }) => [id, name, selector, arch])).toEqual([
    ['cpu', 'AMD EPYC', 'opencl:0', undefined],
    ['intel:0', 'Intel(R) Graphics [0x56a0]', 'level_zero:0', undefined],
    ['nvidia:0', 'NVIDIA H200', 'cuda:0', 'sm_90'],
    ['amd:0', 'AMD Instinct MI210', 'hip:0', 'gfx90a'],
  ]);
});

test('sycl-ls in its older form, without the emulator', () => {
  const listing = `[opencl:acc:0] : Intel(R) FPGA Emulation Platform, Intel(R) FPGA Emulation Device 1.2 [2021.12]
[ext_oneapi_level_zero:gpu:0] Intel(R) Level-Zero, Intel(R) Data Center GPU Max 1100 1.3 [1.3.26241]`;
  expect(parseSyclLs(listing)).toMatchObject([{ name: 'Intel(R) Data Center GPU Max 1100', selector: 'level_zero:0' }]);
});

test("AMD's and Intel's JSON, as an array or inside an object", () => {
  const amd = [{ asic: { market_name: 'MI300X', target_graphics_version: 'gfx942' } }];
  for (const form of [amd, { gpu_data: amd }])
    expect(parseAmdSmi(JSON.stringify(form))).toMatchObject([{ id: 'amd:0', arch: 'gfx942' }]);
  const intel = [{ device_name: 'Max 1550' }];
  for (const form of [intel, { device_list: intel }])
    expect(parseXpuSmi(JSON.stringify(form))).toMatchObject([{ name: 'Max 1550' }]);
  for (const text of ['', 'null', 'Error: no driver']) expect(parseAmdSmi(text)).toEqual([]);
});

test('rocminfo, without its CPUs', () => {
  const agent = (number, name, type) =>
    `Agent ${number}\n  Name: ${name}\n  Marketing Name:   \n  Device Type: ${type}\n`;
  expect(
    parseRocminfo(`\x1b[37mROCk is loaded\x1b[0m\n${agent(1, 'EPYC', 'CPU')}${agent(2, 'gfx90a', 'GPU')}`),
  ).toMatchObject([{ id: 'amd:0', arch: 'gfx90a', name: 'AMD gfx90a' }]);
});

test('acpp-info', () => {
  const listing =
    'Loaded backend 0: OpenMP\n  Found device: host\nLoaded backend 1: CUDA\n  Found device: NVIDIA A100\n';
  expect(parseAcppInfo(listing).map(({ id, selector }) => `${id} ${selector}`)).toEqual(['cpu omp', 'nvidia:0 cuda']);
});
