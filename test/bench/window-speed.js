// Measures the built window against bare Electron and xterm, in one run.
//
//   node scripts/with-display.js node test/bench/window-speed.js [start] [scale] [terminal]
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { loadavg } from 'node:os';
import path from 'node:path';
import { hasDisplay, root } from '../../scripts/steps.js';
import { newHome } from '../e2e/workbench.js';
import { scale } from './window/scale.js';
import { start } from './window/start.js';
import { terminal } from './window/terminal.js';

if (!hasDisplay()) {
  const again = [path.join(root, 'scripts/with-display.js'), ...process.argv];
  process.exit(spawnSync(process.execPath, again, { stdio: 'inherit' }).status ?? 1);
}

const PARTS = { start, scale, terminal };
const named = Object.keys(PARTS).filter((name) => process.argv.includes(name));
for (const name of named.length > 0 ? named : Object.keys(PARTS)) {
  const home = newHome();
  try {
    console.table(await PARTS[name](home));
    console.log(`${name}: load average ${loadavg()[0].toFixed(1)}`);
  } finally {
    fs.rmSync(home, { recursive: true, force: true });
  }
}
