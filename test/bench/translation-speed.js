// Times `portwright port` as a whole process: against hipify-perl, at ten times the input, and when porting again.
//
//   npm run bench:translate -- [FOLDER] [--hipify PATH] [--to hip sycl] [--lines 150000] [--large 1000000] [--runs 5]
//
// The input is the C, C++ and CUDA files of the folder's subfolders. For the rows on scale, they are taken again under
// new names if they are too few.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import path from 'node:path';
import { Command, Option } from 'commander';
import { root } from '../../scripts/steps.js';

const command = new Command()
  .argument('[folder]', 'CUDA projects', path.join(root, 'test/cases/cuda'))
  .addOption(new Option('--hipify <path>', 'the hipify-perl script, if it is not on PATH').env('HIPIFY_PERL'))
  .option('--to <target...>', 'what to port to', ['hip', 'sycl'])
  .option('--lines <count>', 'stop taking subfolders at this many lines', Number, 150_000)
  .option('--large <count>', 'the lines of the large project', Number, 1_000_000)
  .option('--runs <count>', 'the median of this many runs is shown', Number, 5)
  .parse();
const options = command.opts();
const [folder] = command.processedArgs;
const hipify = options.hipify ?? `${spawnSync('sh', ['-c', 'command -v hipify-perl']).stdout}`.trim();
const scratch = fs.mkdtempSync(path.join(tmpdir(), 'portwright-speed-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));

const lineCount = (files) => files.reduce((sum, { lines }) => sum + lines, 0);
const isCuda = ({ name }) => name.endsWith('.cu');

function sourcesOf(entry) {
  const isFolder = fs.statSync(path.join(folder, entry)).isDirectory();
  const names = isFolder ? fs.readdirSync(path.join(folder, entry), { recursive: true }).sort() : [''];
  return names
    .map((name) => path.join(entry, name))
    .filter((name) => /\.(?:cuh?|c|cc|cpp|h|hpp)$/.test(name))
    .map((name) => ({ name, from: path.join(folder, name) }))
    .map((file) => ({ ...file, lines: fs.readFileSync(file.from, 'latin1').split('\n').length - 1 }));
}

const projects = fs.readdirSync(folder).sort().map(sourcesOf);
if (lineCount(projects.flat().filter(isCuda)) === 0) {
  console.log(`Not measured: ${folder} has no CUDA code.`);
  process.exit();
}

const copied = (files, prefix) => files.map((file) => ({ ...file, name: path.join(prefix, file.name) }));

function sources(lines) {
  const taken = [];
  for (let index = 0, count = 0; count < lines; index++) {
    const project = projects[index % projects.length];
    taken.push(...copied(project, index < projects.length ? '' : `again-${Math.floor(index / projects.length)}`));
    count += lineCount(project);
  }
  return taken;
}

function laidOut(files) {
  const source = path.join(fs.mkdtempSync(path.join(scratch, 'run-')), 'source');
  for (const { name, from } of files) fs.cpSync(from, path.join(source, name), { dereference: true });
  return source;
}

/** Bash's `time` gives the CPU time too, which a busy machine disturbs less. */
function timed(cwd, ...argv) {
  // Without `sync`, a run would share the disk with what this script has just copied.
  const script = 'sync; TIMEFORMAT="%R %U %S"; time "$@" >/dev/null 2>../log';
  const { status, stderr } = spawnSync('bash', ['-c', script, 'bash', ...argv], { cwd });
  const [wall, user, system] = `${stderr}`.split(' ').map(Number);
  return { status, wall, cpu: user + system, said: fs.readFileSync(path.join(cwd, '../log'), 'utf8') };
}

function port(source, target, ...nodeFlags) {
  const program = [process.execPath, ...nodeFlags, path.join(root, 'dist/cli/portwright.js')];
  const result = timed(source, ...program, 'port', '.', '--to', target, '--out', '../port');
  // A port with blockers exits 1, and is still written.
  if (result.status > 1 || !fs.existsSync(`${source}/../port/.portwright/manifest.json`)) throw new Error(result.said);
  return result;
}

function portWithPeak(source, target) {
  const tellMemory = 'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';
  const result = port(source, target, '--import', tellMemory);
  return { ...result, mebibytes: Math.round(/peak (\d+)/.exec(result.said)[1] / 1024) };
}

function hipified(files, ...flags) {
  const argv = ['perl', path.resolve(hipify), '-inplace', ...flags, ...files.map(({ name }) => name)];
  const result = timed(laidOut(files), ...argv);
  if (result.status !== 0) throw new Error(result.said);
  return result;
}

function median(measure) {
  const runs = Array.from({ length: options.runs }, measure);
  const middle = (key) => runs.map((run) => run[key]).sort((a, b) => a - b)[runs.length >> 1];
  return { wall: middle('wall'), cpu: middle('cpu') };
}

function ratio(above, below) {
  const shown = (key) =>
    `${above[key].toFixed(2)} / ${below[key].toFixed(2)} s = ${(above[key] / below[key]).toFixed(2)}`;
  return { 'wall time': shown('wall'), 'CPU time': shown('cpu') };
}

const medianOf = (files) => files.filter(isCuda).sort((a, b) => a.lines - b.lines)[files.filter(isCuda).length >> 1];
const [all, tenth, many] = [Math.min(options.lines, lineCount(projects.flat())), options.lines / 10, options.large].map(
  sources,
);
const tenfold = Array.from({ length: 10 }, (_, index) => copied(tenth, `copy-${index}`)).flat();
const one = medianOf(all);
// By default hipify-perl also looks for what it cannot port, which would take half an hour for all the files.
const theirs = hipify && {
  all: median(() => hipified(all, '-quiet-warnings')),
  one: median(() => hipified([one])),
  oneQuiet: median(() => hipified([one], '-quiet-warnings')),
};

console.log(`${all.length} files of ${lineCount(all)} lines; the one file has ${one.lines}.`);
if (!theirs) console.log('hipify-perl was not found, so it is left out. Put it on PATH, or name it in HIPIFY_PERL.');
for (const target of options.to) {
  const fresh = (files) => median(() => port(laidOut(files), target));
  const rows = {};
  if (theirs) {
    const single = fresh([one]);
    rows['hipify-perl -quiet-warnings / Portwright'] = ratio(theirs.all, fresh(all));
    rows['the same, on one file'] = ratio(theirs.oneQuiet, single);
    rows['hipify-perl / Portwright, on one file'] = ratio(theirs.one, single);
  }
  rows[`10 copies / 1 of ${lineCount(tenth)} lines`] = ratio(fresh(tenfold), fresh(tenth));
  const large = laidOut(many);
  const whole = portWithPeak(large, target);
  const again = median(() => {
    fs.appendFileSync(path.join(large, medianOf(many).name), '// changed\n');
    return port(large, target);
  });
  rows['one changed file / the large project'] = ratio(again, whole);
  console.log(
    `\nTo ${target}. The large project, of ${lineCount(many)} lines, takes ${whole.mebibytes} MiB at its peak.`,
  );
  console.table(rows);
}
console.log(`Medians of ${options.runs} runs, but one of the large project; load average ${loadavg()[0].toFixed(1)}.`);
