// Builds programs that time themselves for an NVIDIA GPU with GCC: each original, its port and, for those that use
// `kernels`, the output of Intel's script. The machine with the GPU needs only OUT: run `bash OUT/time.sh` there.
//   node test/bench/openacc-gpu.js FOLDER OUT [INTEL_SCRIPT]
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const [folder, out, intel] = process.argv.slice(2).map((one) => path.resolve(one));
const COMPILERS = { '.c': 'gcc', '.cpp': 'g++', '.f90': 'gfortran' };
const FLAGS = [
  ...['-O2', '-foffload=nvptx-none', '-foffload-options=nvptx-none=-misa=sm_80 -lm -latomic'],
  ...['-fcf-protection=none', '-fno-stack-protector', '-no-pie', '-s'],
];
const LIBRARIES = ['libgomp.so.1', 'libgomp-plugin-nvptx.so.1', 'libgfortran.so.5', 'libquadmath.so.0'];
const TIMER = `cd "\${0%/*}"
export LD_LIBRARY_PATH=$PWD/lib:$LD_LIBRARY_PATH ACC_DEVICE_TYPE=nvidia OMP_TARGET_OFFLOAD=MANDATORY
for program in bin/*; do echo "\${program#bin/}" $(timeout "\${LIMIT:-60}" "$program" 2>&1 || echo "exit $?"); done
`;

const call = (program, ...args) => execFileSync(program, args, { cwd: out, encoding: 'utf8' }).trim();
const root = path.resolve(import.meta.dirname, '../..');
const programs = fs.readdirSync(folder).filter((file) => COMPILERS[path.extname(file)]);
const withKernels = programs.filter((file) => /acc kernels/i.test(fs.readFileSync(path.join(folder, file), 'latin1')));

function build(file, from, variant, ...flags) {
  const { name, ext } = path.parse(file);
  call(COMPILERS[ext], ...FLAGS, ...flags, path.join(from, file), '-o', `bin/${name}.${variant}`, '-lm');
}

for (const name of ['bin', 'lib']) fs.mkdirSync(path.join(out, name), { recursive: true });
for (const name of LIBRARIES) fs.copyFileSync(call('gcc', `-print-file-name=${name}`), path.join(out, 'lib', name));
fs.writeFileSync(path.join(out, 'time.sh'), TIMER);
call('gcc', '-c', path.join(root, 'resources/openmp/require-device.c'));
call(process.execPath, path.join(root, 'dist/cli/portwright.js'), 'port', folder, '--to', 'openmp', '--out', 'port');
for (const file of programs) {
  build(file, folder, 'openacc', '-fopenacc');
  build(file, 'port', 'port', '-fopenmp', 'require-device.o');
}
if (intel) {
  fs.cpSync(folder, path.join(out, 'intel'), { recursive: true });
  // GCC 12 has no `present` modifier, which the script writes by default.
  call(intel, '-overwrite-input', '-suppress-openacc', '-present=alloc', ...withKernels.map((file) => `intel/${file}`));
  for (const file of withKernels) build(file, 'intel', 'intel', '-fopenmp', 'require-device.o');
}
