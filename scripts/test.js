// `npm test`: every check, after installing what it needs. A stage that fails does not hide the later ones.
import { exitCodeOf, prepare } from './steps.js';
import { installTestTools } from './test-tools.js';

const npx = (...args) => ['npx', '--no', '--', ...args];

const STAGES = {
  lint: ['npm', 'run', '--silent', 'lint'],
  types: ['npm', 'run', '--silent', 'typecheck'],
  unit: npx('vitest', 'run', '--project', 'unit', '--maxWorkers=100%'),
  real: npx('vitest', 'run', '--project', 'real', '--maxWorkers=100%'),
  window: [process.execPath, 'scripts/with-display.js', ...npx('playwright', 'test')],
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(STAGES);
const unknown = names.find((name) => !Object.hasOwn(STAGES, name));
if (unknown) {
  console.error(`There is no stage "${unknown}". Use any of: ${Object.keys(STAGES).join(', ')}.`);
  process.exit(2);
}

prepare();
if (names.some((name) => name === 'real' || name === 'window')) await installTestTools();
const results = names.map((name) => {
  console.log(`\n== ${name} ==`);
  const started = Date.now();
  const passed = exitCodeOf(...STAGES[name]) === 0;
  if (!passed) process.exitCode = 1;
  return `${name.padEnd(7)} ${passed ? 'ok    ' : 'FAILED'} ${Math.round((Date.now() - started) / 1000)} s`;
});
console.log(`\n${results.join('\n')}`);
