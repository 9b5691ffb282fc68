// From the start of the process to the page's largest paint, and memory once idle.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { electron, root, startPlainly, writeFiles } from '../../e2e/workbench.js';
import { bareApp, idleUsageOf, median, rounded } from './measure.js';

const RUNS = 5;
const LARGEST_PAINT = `new Promise((resolve) =>
  new PerformanceObserver((list) => resolve(performance.timeOrigin + list.getEntries().at(-1).startTime))
    .observe({ type: 'largest-contentful-paint', buffered: true }))`;

async function measure(home, args, proof) {
  const began = Date.now();
  const app = startPlainly(home, electron(), args);
  try {
    const usage = await idleUsageOf(app.pid);
    const { page } = await app.connect();
    await page.locator(proof).first().waitFor();
    return { seconds: ((await page.evaluate(LARGEST_PAINT)) - began) / 1000, ...usage };
  } finally {
    await app.quit();
  }
}

export async function start(home) {
  const port = path.join(home, 'jacobi');
  const cli = path.join(root, 'dist/cli/portwright.js');
  execFileSync(process.execPath, [cli, 'port', `${root}/resources/samples/jacobi`, '--to', 'sycl', '--out', port]);
  const apps = {
    'empty Electron': [[bareApp(path.join(home, 'empty'), '<p>Empty</p>')], 'p'],
    'welcome screen': [[root], '.entry'],
    'a port, with a shell': [[root, port], '.terminal-screen'],
  };
  const runs = Object.keys(apps).map(() => []);
  // The first round fills the caches, and is left out.
  for (let round = 0; round <= RUNS; round++) {
    for (const [index, [args, proof]] of Object.values(apps).entries()) {
      const result = await measure(
        path.join(writeFiles(home, { [`home-${index}/.bashrc`]: '' }), `home-${index}`),
        args,
        proof,
      );
      if (round > 0) runs[index].push(result);
    }
  }
  const middle = (index, key) => median(runs[index].map((run) => run[key]));
  const row = (index) =>
    ['seconds', 'cpuSeconds', 'megabytes'].flatMap((key) => [
      [key, rounded(middle(index, key))],
      [`${key} ratio`, rounded(middle(index, key) / middle(0, key))],
    ]);
  return Object.fromEntries(Object.keys(apps).map((name, index) => [name, Object.fromEntries(row(index))]));
}
