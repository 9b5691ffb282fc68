// 100 MB through the window's terminal, and through bare xterm with node-pty of the same size.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { electron, root, startPlainly, writeFiles } from '../../e2e/workbench.js';
import { bareApp, idleUsageOf, median, rounded, usageOf } from './measure.js';

const MEGABYTES = 100;
const RUNS = 3;

/** xterm throws output away once 50 MB are waiting, so even the bare one has to pause its pty. */
const barePage = (rows, cols) => `<link rel="stylesheet" href="${root}/node_modules/@xterm/xterm/css/xterm.css">
<div class="terminal-screen"></div>
<script>
  const terminal = new (require('${root}/node_modules/@xterm/xterm').Terminal)({ rows: ${rows}, cols: ${cols}, fontSize: 12 });
  terminal.open(document.querySelector('div'));
  const pty = require('${root}/node_modules/node-pty').spawn('bash', [], { rows: ${rows}, cols: ${cols} });
  let waiting = 0;
  pty.onData((data) => {
    if ((waiting += data.length) > 1e6) pty.pause();
    terminal.write(data, () => (waiting -= data.length) < 5e5 && pty.resume());
  });
  terminal.onData((data) => pty.write(data));
</script>`;

async function measure(home, args) {
  const app = startPlainly(home, electron(), args);
  try {
    const { page, terminal, type } = await app.connect();
    const until = (text, every) =>
      page.evaluate(`new Promise((resolve) => {
        const shown = () => document.querySelector('.xterm-rows')?.textContent.includes('${text}');
        const timer = setInterval(() => shown() && resolve(clearInterval(timer)), ${every});
      })`);
    await terminal.waitFor({ timeout: 120_000 });
    await type('echo $(stty size) cell$((1))');
    await until('cell1', 100);
    const size = /(\d+) (\d+) cell1/.exec(await terminal.textContent()).slice(1);

    const idle = await idleUsageOf(app.pid);
    let peak = idle.megabytes;
    const sampler = setInterval(() => (peak = Math.max(peak, usageOf(app.pid).megabytes)), 1000);
    const began = performance.now();
    await type('cat ~/output.txt; echo done$((1))');
    await until('done1', 100).finally(() => clearInterval(sampler));
    const seconds = (performance.now() - began) / 1000;
    const cpuSeconds = usageOf(app.pid).cpuSeconds - idle.cpuSeconds;

    await type('PS1=back$((1)); while cat ~/output.txt; do :; done');
    await sleep(2000);
    const pressed = performance.now();
    await page.keyboard.press('Control+c');
    await until('back1', 10);
    const interrupt = performance.now() - pressed;
    return { size, seconds, cpuSeconds, 'growth (MB)': peak - idle.megabytes, 'Ctrl-C (ms)': interrupt };
  } finally {
    await app.quit();
  }
}

export async function terminal(home) {
  const line = '\x1b[32mstep\x1b[0m 1234: residual 1.234567e-05, and more words to fill out an ordinary line\n';
  fs.writeFileSync(path.join(home, 'output.txt'), line.repeat((MEGABYTES * 1e6) / line.length));
  const folder = writeFiles(path.join(home, 'project'), { 'main.c': 'int main() {}\n' });
  const runs = { Portwright: [], 'bare xterm': [] };
  for (let round = 0; round < RUNS; round++) {
    const { size } = (runs.Portwright[round] = await measure(home, [root, folder]));
    const bare = bareApp(path.join(home, 'bare'), barePage(...size), {
      nodeIntegration: true,
      contextIsolation: false,
    });
    runs['bare xterm'].push(await measure(home, [bare]));
  }
  const middle = (name, key) => median(runs[name].map((run) => run[key]));
  const row = (name) => ({
    ...Object.fromEntries(
      ['seconds', 'cpuSeconds', 'growth (MB)', 'Ctrl-C (ms)'].map((key) => [key, rounded(middle(name, key))]),
    ),
    speed: rounded(middle('bare xterm', 'seconds') / middle(name, 'seconds')),
    'speed by CPU': rounded(middle('bare xterm', 'cpuSeconds') / middle(name, 'cpuSeconds')),
  });
  return Object.fromEntries(Object.keys(runs).map((name) => [name, row(name)]));
}
