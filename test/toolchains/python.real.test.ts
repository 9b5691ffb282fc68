import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { build } from '../../main/build/build';
import { run } from '../../main/build/run';
import { survey } from '../../main/doctor/survey';
import { dataPath } from '../../main/jobs/folders';
import { debugLaunch } from '../../main/profile/debug';
import { verify } from '../../main/verify/verify';
import { folderWith, recorder } from '../support/jobs';
import { eventually, inTerminal, newUser, withEnvironment } from '../support/machine';
import { oneApiStandIn } from '../support/oneapi';

const PYTHON = `${dataPath('toolchains', 'python')}/bin/python3`;

/** A real virtual environment, with stand-ins for frameworks on GPUs. */
function virtualEnvironment(folder: string, modules: object) {
  execFileSync(PYTHON, ['-m', 'venv', '--without-pip', folder]);
  const site = execFileSync(`${folder}/bin/python3`, ['-c', 'import site; print(site.getsitepackages()[0], end="")']);
  folderWith(modules, site.toString());
}

const TORCH_XPU = `__version__ = "2.8.0+xpu"
class xpu:
    is_available = lambda: True
    device_count = lambda: 1
    get_device_name = lambda index: "Intel(R) Data Center GPU Max 1100"`;
const TENSORFLOW = `__version__ = "2.15.1"
class config:
    list_physical_devices = lambda kind: ["cpu"] if kind == "CPU" else []
    class experimental:
        get_device_details = lambda device: {}`;

test('a PyTorch project is checked, run and verified in the environment that has PyTorch', async () => {
  const folder = folderWith({
    'train.py':
      'import os, torch\nfrom sizes import N\nprint("sum:", int(torch.arange(N).sum()), "STAND_IN_LOADED" in os.environ)',
    'sizes.py': 'N = 5',
    'expected.txt': 'sum: 10 False',
  });
  withEnvironment({ ONEAPI_ROOT: oneApiStandIn(), PATH: '/usr/bin:/bin' });
  expect(await verify({ folder }, recorder())).toMatchObject({
    verdict: 'matches',
    toolchain: 'python',
    device: 'cpu',
  });

  const against = folderWith({ 'train.py': 'import torch\nprint(torch.ones(1).cuda())' });
  expect((await verify({ folder, against }, recorder())).reason).toMatch(/needs an NVIDIA GPU/);

  folderWith({ 'sizes.py': '\nN = (' }, folder);
  expect((await build({ folder }, recorder())).problem).toMatch(/^The build failed: sizes\.py:2: /);
});

test("each environment lists its frameworks' devices, and code goes to the one with its framework", async () => {
  const user = newUser();
  virtualEnvironment(`${user.HOME}/.virtualenvs/max`, { 'torch.py': TORCH_XPU });
  virtualEnvironment(`${user.HOME}/.virtualenvs/keras`, { 'tensorflow.py': TENSORFLOW });
  virtualEnvironment(`${user.HOME}/.virtualenvs/web`, {});
  withEnvironment(user);
  const { toolchains, devices } = await survey({}, recorder());
  expect(devices.map(({ id }) => id)).toEqual(['intel:0', 'cpu']);
  expect(toolchains.filter(({ models }) => models.includes('xpu'))).toMatchObject([
    { id: 'python', details: ['PyTorch 2.8.0+xpu sees cpu, intel:0.'], deviceProblems: { 'intel:0': null } },
    {
      id: 'python-keras',
      details: ["TensorFlow 2.15.1, without Intel's plug-in, sees cpu."],
      deviceProblems: { 'intel:0': expect.stringContaining('intel-extension-for-tensorflow') },
    },
  ]);
  const placeOf = async (text: string) => {
    const { build, outcome } = await run({ folder: folderWith({ 'main.py': text }) }, recorder());
    return [build.toolchain, outcome.device, outcome.exitCode];
  };
  expect(await placeOf('import torch\ntorch.xpu')).toEqual(['python', 'intel:0', 0]);
  expect(await placeOf('import torch')).toEqual(['python', 'cpu', 0]);
  expect(await placeOf('import tensorflow as tf')).toEqual(['python-keras', 'cpu', 0]);
});

test("a project's own environment comes first, and pdb stops at a breakpoint", async () => {
  const folder = folderWith({ 'main.py': 'import torch\nversion = torch.__version__\nprint(version)\n' });
  virtualEnvironment(`${folder}/.venv`, { 'torch.py': TORCH_XPU });
  const terminal = inTerminal(await debugLaunch({ folder, breakpoints: ['main.py:3'], terminal: 'dumb' }, recorder()));
  await eventually(() => expect(terminal.shown).toContain('-> print(version)'));
  terminal.write('p version\r');
  await eventually(() => expect(terminal.shown).toContain("'2.8.0+xpu'"));
});

test('a missing framework is named', async () => {
  const folder = folderWith({ 'main.py': 'import tensorflow' });
  withEnvironment({ ...newUser(), XDG_DATA_HOME: dataPath('..') });
  await expect(build({ folder }, recorder())).rejects.toThrow(/imports TensorFlow, which is not in python/);
});
