// Ports, builds and runs every project in a folder, and prints the counts and the failures grouped by cause.
//
//   npm run bench:corpus -- FOLDER --to TARGET
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Command } from 'commander';
import { selfCheck } from './self-check.js';

const command = new Command()
  .argument('<folder>', 'a folder of projects')
  .requiredOption('--to <target>', 'sycl, hip or openmp')
  .option('--match <regex>', 'only projects whose path matches', (text) => new RegExp(text), /./)
  .option('--work <dir>', 'keep the ports, logs and results here')
  .option('--port-flags <flags>', 'more flags for `portwright port`', '')
  .option('--build-flags <flags>', 'more flags for `portwright build`, such as "--arch sm_90"', '')
  .option('--time-limit <seconds>', 'for each run', Number, 60)
  .option('--jobs <count>', 'projects at a time', Number, 1)
  .option('--no-run', 'stop after the build')
  .parse();
const options = command.opts();
const corpus = path.resolve(command.args[0]);
const work = path.resolve(options.work ?? fs.mkdtempSync(path.join(tmpdir(), 'portwright-corpus-')));
if (!options.work) process.on('exit', () => fs.rmSync(work, { recursive: true }));

const CLI = path.resolve(import.meta.dirname, '../../dist/cli/portwright.js');
const SOURCE = /\.(cu|c|cc|cpp|cxx|f|f90)$/i;
const words = (text) => text.split(' ').filter(Boolean);

/** The topmost folders that hold source, or a Makefile beside folders of it. */
function projectsIn(folder) {
  const entries = fs.readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !name.startsWith('.'));
  if (folder !== corpus && entries.some(({ name }) => SOURCE.test(name) || name === 'Makefile')) return [folder];
  return entries.filter((entry) => entry.isDirectory()).flatMap(({ name }) => projectsIn(path.join(folder, name)));
}

function portwright(args, log, seconds = 0) {
  return new Promise((resolve) => {
    const settings = { maxBuffer: 1 << 28, timeout: seconds * 1000 };
    execFile(process.execPath, [CLI, ...args], settings, (failure, stdout, stderr) => {
      fs.writeFileSync(log, stderr + stdout);
      resolve({ ok: !failure, timedOut: !!failure?.killed, stdout, stderr });
    });
  });
}

/** A project is run as its author meant: against expected.txt, by its `run` target, or with no arguments. */
async function run(source, out) {
  const start = (...args) => portwright([...args, out, ...words(options.buildFlags)], `${out}.run`, options.timeLimit);
  const [expected, makefile] = ['expected.txt', 'Makefile'].map((name) => path.join(source, name));
  const hasExpected = fs.existsSync(expected);
  const hasRunTarget = fs.existsSync(makefile) && /^run\s*:/m.test(fs.readFileSync(makefile, 'latin1'));
  const ran = await (hasExpected
    ? start('verify', '--json', '--expect', expected)
    : start(...(hasRunTarget ? ['build', '--target', 'run'] : ['run'])));
  if (ran.timedOut) return { outcome: 'timed out', cause: `ran for over ${options.timeLimit} s` };
  if (hasExpected) {
    const { verdict, reason } = JSON.parse(ran.stdout || '{}');
    return ran.ok ? { outcome: 'passed' } : { outcome: verdict === 'differs' ? 'wrong' : 'failed', cause: reason };
  }
  const verdict = selfCheck(ran.stdout + ran.stderr);
  if (verdict === 'fail') return { outcome: 'wrong', cause: 'its own check failed' };
  if (!ran.ok) return { outcome: 'failed', cause: ran.stderr.trim().split('\n').at(-1) };
  return { outcome: verdict === 'pass' ? 'passed' : 'ran unchecked' };
}

async function measure(source) {
  const name = path.relative(corpus, source);
  const out = path.join(work, name.replaceAll(path.sep, '-'));
  fs.rmSync(out, { recursive: true, force: true });
  const portArgs = ['port', source, '--to', options.to, '--out', out, '--json', ...words(options.portFlags)];
  const ported = await portwright(portArgs, `${out}.port`);
  const { notes } = JSON.parse(ported.stdout || '{}');
  if (!notes) return { name, checks: 0, outcome: 'not ported', cause: ported.stderr.trim().split('\n')[0] };

  const checks = notes.filter(({ severity }) => severity === 'check').length;
  const built = await portwright(['build', out, '--json', ...words(options.buildFlags)], `${out}.build`);
  if (built.ok) return { name, checks, ...(options.run ? await run(source, out) : { outcome: 'built' }) };
  const { diagnostics = [], problem = built.stderr } = JSON.parse(built.stdout || '{}');
  const blocker = notes.find(({ severity }) => severity === 'blocker');
  const error = diagnostics.find(({ severity }) => severity === 'error')?.message ?? problem;
  return { name, checks, outcome: 'not built', cause: blocker ? `blocker ${blocker.code}` : error };
}

function groupedBy(results, keyOf) {
  const groups = new Map();
  for (const result of results) groups.set(keyOf(result), [...(groups.get(keyOf(result)) ?? []), result.name]);
  return [...groups].sort(([, a], [, b]) => b.length - a.length);
}

function report(results) {
  const share = ({ length }) => `${length} of ${results.length} (${((100 * length) / results.length).toFixed(1)}%)`;
  console.log(`\nbuilds: ${share(results.filter(({ outcome }) => !outcome.startsWith('not ')))}`);
  for (const [outcome, names] of groupedBy(results, ({ outcome }) => outcome))
    console.log(`${outcome}: ${share(names)}`);
  const working = results.filter(({ cause }) => !cause);
  const checks = working.reduce((sum, result) => sum + result.checks, 0);
  console.log(`check notes in each working program: ${(checks / (working.length || 1)).toFixed(2)}`);
  // Errors that differ only in the names that they quote have one cause.
  const causeOf = ({ outcome, cause }) => `${outcome}: ${cause.replace(/'[^']*'/g, "'...'").slice(0, 120)}`;
  const failures = results.filter(({ cause }) => cause);
  for (const [cause, names] of groupedBy(failures, causeOf))
    console.log(`\n${names.length} x ${cause}\n    ${names.join(' ')}`);
}

fs.mkdirSync(work, { recursive: true });
const waiting = projectsIn(corpus).filter((source) => options.match.test(path.relative(corpus, source)));
const results = [];
async function worker() {
  while (waiting.length > 0) {
    const result = await measure(waiting.shift());
    results.push(result);
    console.log(`${result.name}: ${result.outcome}${result.cause ? `: ${result.cause.slice(0, 160)}` : ''}`);
  }
}
await Promise.all(Array.from({ length: options.jobs }, worker));
report(results);
