// Installs the outside tools that the tests run for real. Toolchains go through `portwright setup`, as for a user.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline/promises';
import { portwright, root, step } from './steps.js';

/** Debian packages, by what needs them. */
const SYSTEM_PACKAGES = {
  builds: 'g++ gfortran make cmake git procps gdb autoconf automake',
  window: 'chromium xvfb xauth',
  hosts: 'openssh-client openssh-server lmod munge slurmctld slurmd slurm-client openmpi-bin libopenmpi-dev',
};

/** Conda environments that only the tests use. */
const CONDA_TOOLS = {
  cuda12: {
    what: "NVIDIA's CUDA 12.8 compiler tools (300 MB, NVIDIA's CUDA licence)",
    specs: ['cuda-version=12.8', 'cuda-nvcc-impl', 'cuda-driver-dev'],
    proof: 'targets/x86_64-linux/nvvm',
  },
  apptainer: { what: 'Apptainer (400 MB, BSD 3-Clause licence)', specs: ['apptainer'], proof: 'bin/apptainer' },
};

const dataFolder = path.join(process.env.XDG_DATA_HOME || path.join(os.homedir(), '.local/share'), 'portwright');

export const testToolPrefix = (name) => path.join(dataFolder, 'test-tools', name);

async function announce(what) {
  console.error(`The tests need ${what}.`);
  if (!process.stdin.isTTY) return;
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  if (!/^y/i.test(await prompt.question('Install? [y/N] '))) process.exit(1);
  prompt.close();
}

async function installSystemPackages() {
  const isInstalled = (name) =>
    `${spawnSync('dpkg-query', ['-W', '-f=${db:Status-Status}', name]).stdout}` === 'installed';
  const missing = Object.values(SYSTEM_PACKAGES).flatMap((names) =>
    names.split(' ').filter((name) => !isInstalled(name)),
  );
  if (missing.length === 0) return;
  await announce(`these Debian packages (up to 1 GB, free software licences): ${missing.join(' ')}`);
  const [first, ...rest] = [
    ...(process.getuid() === 0 ? [] : ['sudo']),
    'env',
    'DEBIAN_FRONTEND=noninteractive',
    'apt-get',
    '-qq',
    '-o',
    'DPkg::Lock::Timeout=600',
  ];
  step(first, ...rest, 'update');
  step(first, ...rest, 'install', '--yes', '--no-install-recommends', ...missing);
}

export async function installTestTools() {
  await installSystemPackages();
  const listed = execFileSync(process.execPath, [path.join(root, 'dist/cli/portwright.js'), 'setup', '--json']);
  for (const { name } of JSON.parse(listed).toolchains) portwright('setup', name);
  // `setup` has put micromamba here if the machine had none.
  process.env.PATH += path.delimiter + path.join(dataFolder, 'bin');
  const manager =
    ['micromamba', 'mamba', 'conda'].find((name) => !spawnSync(name, ['--version']).error) ?? 'micromamba';
  for (const [name, { what, specs, proof }] of Object.entries(CONDA_TOOLS)) {
    if (fs.existsSync(path.join(testToolPrefix(name), proof))) continue;
    await announce(`${what}, from conda-forge`);
    step(manager, 'create', '-yq', '-p', testToolPrefix(name), '--override-channels', '-c', 'conda-forge', ...specs);
  }
}
