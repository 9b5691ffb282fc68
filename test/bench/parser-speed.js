// Looks for superlinear work. Each parser gets each of its pieces repeated, and seeded mixtures of them, at two sizes.
//
//   node test/bench/parser-speed.js [--only NAME] [--size 10000]
import path from 'node:path';
import vm from 'node:vm';
import { Command } from 'commander';
import { build } from 'esbuild';
import fc from 'fast-check';
import { root } from '../../scripts/steps.js';

const MIXTURES = 20;
const LIMIT_MS = 10_000;
/** Linear work gives 10 and quadratic work 100. */
const SUPERLINEAR = 30;
/** Shorter times are mostly noise. */
const NOTICEABLE_MS = 50;

const options = new Command()
  .option('--only <name>', 'only the parsers whose names hold this', '')
  .option('--size <characters>', 'the smaller size; the other is ten times this', Number, 10_000)
  .allowExcessArguments()
  .parse()
  .opts();

const outfile = path.join(root, 'dist/bench/parsers.js');
await build({
  entryPoints: [path.join(root, 'test/support/parsers.ts')],
  outfile,
  bundle: true,
  packages: 'external',
  format: 'esm',
  platform: 'node',
});
process.chdir(root);
const { PARSERS, PLAIN } = await import(outfile);

function filled(pieceAt, size) {
  let text = '';
  for (let index = 0; text.length < size; index++) text += pieceAt(index).replaceAll('~', index);
  return text;
}

/** A name for each input, and its pieces by their place. */
function inputsOf(pieces) {
  const sample = (shape) => fc.sample(fc.array(fc.constantFrom(...pieces), shape), { seed: 10, numRuns: MIXTURES });
  const repeated = [...pieces, ...sample({ minLength: 2, maxLength: 4 }).map((some) => some.join(''))];
  const soup = sample({ minLength: 500, maxLength: 500 }).flat();
  return [
    ...repeated.map((piece) => [JSON.stringify(piece), () => piece]),
    ['a random text', (index) => soup[index % soup.length]],
  ];
}

/** CPU time. A script's time limit also ends a regular expression that is stuck. */
function milliseconds(parse, text) {
  globalThis.work = () => parse(text);
  const before = process.cpuUsage();
  vm.runInThisContext('work()', { timeout: LIMIT_MS });
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

function measure(parse, texts) {
  const best = (runs) =>
    texts.map((text) => Math.min(...Array.from({ length: runs }, () => milliseconds(parse, text))));
  const isSuspect = ([small, large]) => large > NOTICEABLE_MS && large > SUPERLINEAR * small;
  try {
    const first = best(1);
    const [small, large] = first[1] > NOTICEABLE_MS && first[1] < LIMIT_MS / 10 ? best(2) : first;
    const fault = isSuspect([small, large]) && `${small.toFixed(0)} ms, then ${large.toFixed(0)} ms`;
    return { small, large, fault };
  } catch (error) {
    return { small: 0, large: 0, fault: error.message };
  }
}

const rows = {};
const faults = [];
for (const [name, [parse, opening, listed]] of Object.entries(PARSERS).filter(([one]) => one.includes(options.only))) {
  const results = inputsOf([...PLAIN, ...listed.split('|')]).map(([input, pieceAt]) => {
    const texts = [options.size, 10 * options.size].map((size) => opening + filled(pieceAt, size));
    return { input, ...measure(parse, texts) };
  });
  const sum = (key) => results.reduce((total, result) => total + result[key], 0);
  const slowest = results.reduce((a, b) => (b.large > a.large ? b : a));
  const own = results.filter(({ fault }) => fault);
  rows[name] = {
    inputs: results.length,
    '10n / n, all': Number((sum('large') / sum('small')).toFixed(1)),
    '10n / n, slowest': Number((slowest.large / slowest.small).toFixed(1)),
    'slowest, ms': Math.round(slowest.large),
    faults: own.length,
  };
  faults.push(...own.map(({ input, fault }) => `${name}, on ${input}: ${fault}`));
}
console.log(`n is ${options.size} characters. A fault is a crash, a hang, or a ratio over ${SUPERLINEAR}.`);
console.table(rows);
console.log(faults.join('\n') || 'No fault.');
if (faults.length > 0) process.exitCode = 1;
