// Ports a folder of one-file OpenACC programs that exit 0 when right, and runs those that pass under GCC on Clang's
// CPU device. Results are kept in WORK by the text that was compiled, so a second run builds only what changed.
//   node test/bench/openacc-suite.js FOLDER WORK [PATTERN]
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

const root = path.resolve(import.meta.dirname, '../..');
const [folder, work] = process.argv.slice(2, 4).map((one) => path.resolve(one));
const pattern = new RegExp(process.argv[4] ?? '');
const LANGUAGES = [
  { name: 'C', files: /\.c$/, gcc: 'gcc', llvm: 'clang-22' },
  { name: 'Fortran', files: /\.f(90)?$/i, gcc: 'gfortran', llvm: 'flang-22', flags: ['-ffree-line-length-none'] },
  { name: 'C++', files: /\.cpp$/, gcc: 'g++', llvm: 'clang++-22' },
];

const call = (argv, options) =>
  spawnSync(argv[0], argv.slice(1), { cwd: work, encoding: 'latin1', maxBuffer: 1e9, ...options });
const read = (file) => fs.readFileSync(file, 'latin1');
const recordFile = path.join(work, 'results.json');
const known = fs.existsSync(recordFile) ? JSON.parse(read(recordFile)) : {};

function outcome(compiler, file, flags, support = '') {
  const text = read(file);
  const key = createHash('sha1')
    .update(compiler + text + (text.includes('pw_') ? support : ''))
    .digest('hex');
  if (known[key]) return known[key];
  const built = call([compiler, '-w', file, '-o', 'program', ...flags, '-lm'], { timeout: 300_000 });
  const env = { ...process.env, OMP_TARGET_OFFLOAD: 'MANDATORY', OMP_NUM_THREADS: '4', KMP_BLOCKTIME: '0' };
  const ran = built.status === 0 && call(['./program'], { env, timeout: 60_000 });
  const said = (ran || built).stderr.split('\n').find((line) => /error|message|undefined/i.test(line)) ?? '';
  const state = !ran ? 'does not build' : ran.status === 0 ? 'passes' : ran.signal ? 'crashes' : 'wrong';
  known[key] = { state, detail: `${ran ? (ran.signal ?? ran.status) : ''} ${said.replace(file, '').slice(0, 200)}` };
  fs.writeFileSync(recordFile, JSON.stringify(known));
  return known[key];
}

fs.mkdirSync(work, { recursive: true });
const port = path.join(work, 'port');
fs.rmSync(port, { recursive: true, force: true });
const cli = [process.execPath, path.join(root, 'dist/cli/portwright.js')];
const { notes } = JSON.parse(
  call([...cli, 'port', folder, '--to', 'openmp', '--out', port, '--json'], { encoding: 'utf8' }).stdout,
);
call(['clang-22', '-O2', '-fPIC', '-c', path.join(root, 'resources/openmp/flang-cpu-device.c'), '-o', 'device.o']);
const machine = call(['clang-22', '-dumpmachine']).stdout.trim();
const runtime = `${call(['clang-22', '-print-resource-dir']).stdout.trim()}/lib/${machine}/libflang_rt.runtime.a`;
const offload = [
  // The linker otherwise spends most of each build on checking LLVM's own libraries.
  '-Wl,--allow-shlib-undefined',
  ...['-fopenmp', '-fopenmp-version=52', `-fopenmp-targets=${machine}`, '-latomic'],
  ...['device.o', runtime, '-lm', '-lstdc++', '-latomic'].flatMap((library) => ['-Xoffload-linker', library]),
];

for (const { name, files, gcc, llvm, flags = [] } of LANGUAGES) {
  const support = read(path.join(root, 'resources/openmp', name === 'Fortran' ? 'offload.inc' : 'offload.h'));
  const counts = {};
  const all = fs.readdirSync(folder).filter((file) => files.test(file) && pattern.test(file));
  const valid = all.filter(
    (file) => outcome(gcc, path.join(folder, file), ['-fopenacc', '-foffload=disable', ...flags]).state === 'passes',
  );
  for (const file of valid) {
    const blocker = notes.find((note) => note.file === file && note.severity === 'blocker');
    const { state, detail } = blocker
      ? { state: 'blocked', detail: blocker.message }
      : outcome(llvm, path.join(port, file), offload, support);
    counts[state] = (counts[state] ?? 0) + 1;
    if (state !== 'passes') console.log(`${file}: ${state}: ${detail}`);
  }
  console.log(`${name}: ${valid.length} of ${all.length} pass under GCC. Their ports: ${JSON.stringify(counts)}`);
}
