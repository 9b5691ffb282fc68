// Times `portwright port --to openmp` against Intel's script, each as a whole process on the same files.
//   INTEL_ACC_SCRIPT=PATH node test/bench/openacc-speed.js FOLDER
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const RUNS = 5;
const [folder, script] = [process.argv[2], process.env.INTEL_ACC_SCRIPT];
if (!folder || !script) {
  console.log('Not measured: this needs a FOLDER of OpenACC code, and the path of Intel’s script in INTEL_ACC_SCRIPT.');
  process.exit();
}
const portwright = path.resolve(import.meta.dirname, '../../dist/cli/portwright.js');
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'portwright-speed-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));
const copy = path.join(scratch, 'source');

/** Bash's `time` gives the CPU time too, which a busy machine disturbs less. */
function timed(cwd, ...argv) {
  const { stderr } = spawnSync('bash', ['-c', 'TIMEFORMAT="%R %U %S"; time "$@" &>../log', 'bash', ...argv], { cwd });
  const [wall, user, system] = String(stderr).split(' ').map(Number);
  return { wall, cpu: user + system };
}

function freshCopy(without) {
  for (const name of ['source', 'port']) fs.rmSync(path.join(scratch, name), { recursive: true, force: true });
  fs.cpSync(folder, copy, { recursive: true });
  for (const file of without) fs.rmSync(path.join(copy, file));
}

// The script stops at a file that it crashes on, so neither tool gets those.
const all = fs.readdirSync(folder, { recursive: true }).filter((file) => /\.(?:c|cpp|f|f90)$/i.test(file));
const refused = [];
freshCopy([]);
for (let rest = all; rest.length > 0; refused.push(...rest.splice(0, 1))) {
  timed(copy, path.resolve(script), ...rest);
  rest = rest.filter((file) => !fs.existsSync(path.join(copy, `${file}.translated`)));
}
const files = all.filter((file) => !refused.includes(file));

const runs = Array.from({ length: RUNS }, () => {
  freshCopy(refused);
  const ours = timed(copy, process.execPath, portwright, 'port', '.', '--to', 'openmp', '--out', '../port');
  fs.accessSync(path.join(scratch, 'port/.portwright/manifest.json'));
  return { ours, theirs: timed(copy, path.resolve(script), ...files) };
});

const lines = files.reduce(
  (sum, file) => sum + fs.readFileSync(path.join(folder, file), 'latin1').split('\n').length,
  0,
);
console.log(
  `${files.length} files, ${lines} lines; the script fails on ${refused.length} more. Medians of ${RUNS} runs:`,
);
for (const kind of ['wall', 'cpu']) {
  const [ours, theirs] = ['ours', 'theirs'].map(
    (tool) => runs.map((run) => run[tool][kind]).sort((a, b) => a - b)[RUNS >> 1],
  );
  console.log(`${kind}: ${ours.toFixed(2)} s against ${theirs.toFixed(2)} s, ${(theirs / ours).toFixed(2)}x`);
}
