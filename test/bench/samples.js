// Creates, builds and runs each SYCL sample of a folder that targets a CPU and says it needs only a compiler.
//
//   npm run bench:samples -- FOLDER [--only PATTERN] [--time-limit 120] [--logs FOLDER]
//
// One sample at a time, through the command line. A sample passes when its run for a CPU, or else its first, exits 0.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Command } from 'commander';

const command = new Command()
  .argument('<folder>')
  .option('--only <pattern>', 'only the samples whose ids match', '')
  .option('--time-limit <seconds>', 'for each run', '120')
  .option('--logs <folder>', "keep each sample's output here")
  .parse();
const options = command.opts();
const from = ['--from', command.args[0]];
const program = path.resolve(import.meta.dirname, '../../dist/cli/portwright.js');
const portwright = (...args) =>
  spawnSync(process.execPath, [program, ...args], { encoding: 'utf8', maxBuffer: Infinity });

function runForCpu(folder) {
  const { runs } = JSON.parse(readFileSync(path.join(folder, '.portwright/settings.json'), 'utf8'));
  return runs.some(({ name }) => name === 'run_cpu') ? ['--run', 'run_cpu'] : [];
}

function attempt(id, folder) {
  const created = portwright('samples', 'create', id, folder, ...from);
  const { status, stdout, stderr } = created.status
    ? created
    : portwright('run', folder, '--device', 'cpu', '--time-limit', options.timeLimit, ...runForCpu(folder));
  const outcome = status === 0 ? 'passed' : /^Running on /m.test(stderr) ? 'run failed' : 'not run';
  const reason = stderr.slice(stderr.lastIndexOf('portwright: ')).replace(/\s+/g, ' ');
  return { outcome, reason: status === 0 ? '' : reason, log: stderr + stdout };
}

const listed = JSON.parse(portwright('samples', '--json', '--language', 'SYCL', '--device', 'CPU', ...from).stdout);
const counts = {};
for (const { id, origin, needs } of listed.samples) {
  if (origin === 'bundled' || needs.length > 0 || !new RegExp(options.only).test(id)) continue;
  const scratch = mkdtempSync(path.join(tmpdir(), 'portwright-sample-'));
  const { outcome, reason, log } = attempt(id, path.join(scratch, path.basename(id)));
  rmSync(scratch, { recursive: true });
  if (options.logs) writeFileSync(path.join(options.logs, `${path.basename(id)}.log`), log);
  counts[outcome] = (counts[outcome] ?? 0) + 1;
  console.log([outcome, id, reason].join('\t'));
}
console.table(counts);
