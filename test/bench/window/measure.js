import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { writeFiles } from '../../e2e/workbench.js';

const TICKS_A_SECOND = 100;

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const rounded = (value) => Number(value.toPrecision(3));

/** An Electron app of one window, as large as Portwright's. */
export function bareApp(folder, html, webPreferences = {}) {
  return writeFiles(folder, {
    'package.json': JSON.stringify({ name: path.basename(folder), main: 'main.js' }),
    'index.html': html,
    'main.js': `const { app, BrowserWindow, Menu } = require('electron');
Menu.setApplicationMenu(null);
app.whenReady().then(() => new BrowserWindow(${JSON.stringify({ width: 1440, height: 900, webPreferences })}).loadFile('index.html'));`,
  });
}

function readProc(file) {
  try {
    return fs.readFileSync(`/proc/${file}`, 'utf8');
  } catch {
    return '';
  }
}

/** Of a process and all below it. Memory is the proportional set size, which counts shared pages once. */
export function usageOf(top) {
  const stats = fs
    .readdirSync('/proc')
    .filter(Number)
    .map((id) => ({ id: Number(id), fields: readProc(`${id}/stat`).replace(/.*\) /s, '').split(' ') }));
  const tree = stats.filter(({ id }) => id === top);
  for (const { id } of tree) tree.push(...stats.filter(({ fields }) => Number(fields[1]) === id));
  const sum = (of) => tree.reduce((total, one) => total + of(one), 0);
  return {
    megabytes: sum(({ id }) => Number(/^Pss:\s+(\d+)/m.exec(readProc(`${id}/smaps_rollup`))?.[1] ?? 0)) / 1024,
    cpuSeconds: sum(({ fields }) => fields.slice(11, 15).reduce((a, b) => a + Number(b), 0)) / TICKS_A_SECOND,
  };
}

/** The usage once three seconds have passed with next to no work. */
export async function idleUsageOf(top) {
  for (let before = usageOf(top); ;) {
    await sleep(3000);
    const now = usageOf(top);
    if (now.cpuSeconds - before.cpuSeconds < 0.05) return now;
    before = now;
  }
}
