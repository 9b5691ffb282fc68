// `npm start`: opens the workbench. With no display, it takes a bundled sample from CUDA to a verdict instead.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { hasDisplay, portwright, prepare, root } from './steps.js';

function hasSyclCompiler() {
  const report = execFileSync(process.execPath, [
    path.join(root, 'dist/cli/portwright.js'),
    'doctor',
    '--quick',
    '--json',
  ]);
  return JSON.parse(report).toolchains.some(({ ready, models }) => ready && models.includes('sycl'));
}

function shown(...args) {
  console.log(`\n> portwright ${args.join(' ')}`);
  portwright(...args);
}

function demonstrate() {
  console.log('There is no display, so here is the same job on the command line: a Jacobi solver, from CUDA to SYCL.');
  if (!hasSyclCompiler()) shown('setup', 'sycl');
  const port = path.join(fs.mkdtempSync(path.join(os.tmpdir(), 'portwright-')), 'jacobi-sycl');
  shown('port', 'resources/samples/jacobi', '--to', 'sycl', '--out', port);
  shown('build', port);
  shown('run', port);
  shown('verify', port);
  console.log(`\nThe port is in ${port}. \`npx portwright --help\` lists the commands.`);
}

prepare();
const folders = process.argv.slice(2).map((folder) => path.resolve(process.env.INIT_CWD ?? '.', folder));
if (hasDisplay()) portwright('open', ...folders);
else demonstrate();
