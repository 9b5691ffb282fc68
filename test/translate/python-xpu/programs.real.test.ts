import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { dataPath } from '../../../main/jobs/folders';
import { resourcePath } from '../../../main/resources';
import * as tables from '../../../main/translate/python-xpu/tables';
import { portAndVerify } from '../../support/jobs';
import { ported } from '../../support/ports';

const python = (...args) =>
  execFileSync(dataPath('toolchains', 'python', 'bin/python'), args, { encoding: 'utf8', stdio: 'pipe' });
const here = (name) => `${import.meta.dirname}/${name}`;

async function portOf(name) {
  const { out } = await ported({ 'main.py': fs.readFileSync(here(`programs/${name}`)) }, 'xpu');
  return out.at('main.py');
}

test("the bundled sample gives the original's results", async () => {
  const result = await portAndVerify(resourcePath('samples/pytorch-training'), 'xpu');
  expect(result.verdict, result.log).toBe('matches');
  expect(result.stdout).toContain('512 of 512');
});

test('training and inference that needed CUDA run on a CPU', async () => {
  const said = python(await portOf('needs-cuda.py')).replace(/^\[Gloo\].*\n/gm, '');
  expect(said).toBe(python(here('programs/needs-cuda-on-cpu.py')));
});

test('a CPU script gives its results, and with an XPU has all its tensors there', async () => {
  const [port, expected] = [await portOf('for-cpu.py'), python(here('programs/for-cpu.py'))];
  expect(python(port)).toBe(expected);
  expect(python(here('pretend-xpu.py'), port)).toBe(expected);
  fs.writeFileSync(port, fs.readFileSync(port, 'utf8').replace('on_device(targets)', 'targets'));
  expect(() => python(here('pretend-xpu.py'), port)).toThrow(/two devices/);
});

test('every name that a port may use exists in PyTorch', () => {
  const { WORK_ANYWHERE, NEED_DEVICE, STAND_INS, OLDER_NAMES, RENAMED } = tables;
  const members = [...WORK_ANYWHERE, ...NEED_DEVICE, ...STAND_INS.keys(), ...OLDER_NAMES.values()];
  const others = `Tensor.xpu Tensor.is_xpu nn.Module.xpu distributed.is_xccl_available distributed.Backend.XCCL
    profiler.ProfilerActivity.XPU amp.autocast amp.GradScaler amp.custom_fwd amp.custom_bwd`.split(/\s+/);
  const names = [
    ...members.map((one) => `torch.xpu.${one}`),
    ...others.map((one) => `torch.${one}`),
    ...RENAMED.values(),
  ];
  expect(python('-c', `import torch; print(len([${names}]))`)).toBe(`${names.length}\n`);
});
