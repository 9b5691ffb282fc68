// Times `portwright port` against hipify-perl, each as a whole process: on the sources below a folder, and on one.
//
//   npm run bench:translate -- FOLDER --hipify PATH [--to hip|sycl] [--lines 150000] [--runs 3]
//
// Both tools get the same copy of the C, C++ and CUDA files, and hipify-perl gets them all at once.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import path from 'node:path';
import { Command } from 'commander';

const command = new Command()
  .argument('<folder>')
  .requiredOption('--hipify <path>', 'the hipify-perl script')
  .option('--to <target>', 'what to port to', 'hip')
  .option('--lines <count>', 'stop taking subfolders at this many lines', Number, Infinity)
  .option('--runs <count>', 'the median of this many runs is shown', Number, 3)
  .parse();
const options = command.opts();
const [folder] = command.args;
const portwright = path.resolve(import.meta.dirname, '../../dist/cli/portwright.js');
const scratch = mkdtempSync(path.join(tmpdir(), 'portwright-speed-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

const lineCount = (files) => files.reduce((sum, { lines }) => sum + lines, 0);

function sources() {
  const taken = [];
  for (const entry of readdirSync(folder).sort()) {
    if (lineCount(taken) >= options.lines) break;
    const isFolder = statSync(path.join(folder, entry)).isDirectory();
    const names = isFolder
      ? readdirSync(path.join(folder, entry), { recursive: true }).map((name) => path.join(entry, name))
      : [entry];
    for (const name of names.filter((one) => /\.(?:cuh?|c|cc|cpp|h|hpp)$/.test(one)).sort()) {
      taken.push({ name, lines: readFileSync(path.join(folder, name), 'latin1').split('\n').length - 1 });
    }
  }
  return taken;
}

function seconds(program, args, cwd, hasWorked) {
  const start = performance.now();
  const { status, stderr } = spawnSync(program, args, { cwd, maxBuffer: Infinity });
  const elapsed = (performance.now() - start) / 1000;
  if (!hasWorked(status)) throw new Error(`${args[0]} failed: ${stderr}`);
  return elapsed;
}

function compare(label, files) {
  const times = { ours: [], theirs: [] };
  for (let run = 0; run < options.runs; run++) {
    const copy = mkdtempSync(path.join(scratch, 'source-'));
    const out = `${copy}-port`;
    for (const { name } of files) cpSync(path.join(folder, name), path.join(copy, name), { dereference: true });
    // A port with blockers exits 1, and is still written.
    const isWritten = (status) => status <= 1 && existsSync(path.join(out, '.portwright/manifest.json'));
    times.ours.push(
      seconds(process.execPath, [portwright, 'port', copy, '--to', options.to, '--out', out], copy, isWritten),
    );
    const names = files.map(({ name }) => name);
    times.theirs.push(
      seconds('perl', [path.resolve(options.hipify), '-inplace', ...names], copy, (status) => status === 0),
    );
  }
  const [ours, theirs] = Object.values(times).map((list) => list.sort((a, b) => a - b)[list.length >> 1]);
  const shown = (value) => Number(value.toFixed(3));
  return [
    label,
    {
      files: files.length,
      lines: lineCount(files),
      'portwright (s)': shown(ours),
      'hipify-perl (s)': shown(theirs),
      ratio: Number((theirs / ours).toFixed(1)),
    },
  ];
}

const all = sources();
const cuda = all.filter(({ name }) => name.endsWith('.cu')).sort((a, b) => a.lines - b.lines);
if (cuda.length === 0) command.error(`${folder} has no .cu file.`);
console.table(Object.fromEntries([compare('all', all), compare('median .cu file', [cuda[cuda.length >> 1]])]));
console.log(`To ${options.to}; medians of ${options.runs} runs; load average ${loadavg()[0].toFixed(1)}.`);
