// Starts the real app for a test, with a home folder of its own, and wraps what tests do over and over.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { _electron, chromium, test as base, expect } from '@playwright/test';
import { electronRuntime, sandboxSwitches } from '../../scripts/electron-runtime.js';

export const root = path.resolve(import.meta.dirname, '../..');
export const dataHome = process.env.XDG_DATA_HOME ?? path.join(os.homedir(), '.local/share');
/** Long enough for a compiler on a busy machine. */
export const COMPILING = { timeout: 150_000 };

let runtime;

export function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text, 'latin1');
  }
  return folder;
}

export function newHome() {
  const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'portwright-window-')));
  return writeFiles(home, { '.bashrc': "PS1='\\W\\$ '\n" });
}

const environmentAt = (home, more) => ({
  ...process.env,
  HOME: home,
  XDG_CONFIG_HOME: path.join(home, '.config'),
  // One for a whole run, since asking PyTorch for its devices takes seconds.
  XDG_CACHE_HOME: path.join(root, 'test-results/cache'),
  XDG_RUNTIME_DIR: home,
  XDG_DATA_HOME: dataHome,
  SHELL: '/bin/bash',
  ...more,
});

export const electron = () => (runtime ??= electronRuntime()).executable;

function controlsOf(page) {
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  const terminal = page.locator('.terminal-screen');
  return {
    page,
    errors,
    terminal,
    button: (name) => page.getByRole('button', { name, exact: typeof name === 'string' }),
    picker: (name) => page.getByRole('combobox', { name, exact: true }),
    status: page.getByRole('contentinfo'),
    tab: (name) => page.getByRole('tab', { name }),
    file: (name) => page.getByRole('tree', { name: 'Files' }).locator(`[title="${name}"]`),
    side: (name) => page.locator(`.diff-side.${name}`),
    async command(title) {
      await page.keyboard.press('Control+Shift+P');
      await page.getByRole('combobox', { name: 'Command palette' }).fill(title);
      await page.keyboard.press('Enter');
    },
    async type(command) {
      await terminal.click();
      await page.keyboard.insertText(command);
      await page.keyboard.press('Enter');
    },
  };
}

export async function launch(home, { folder, env, switches = [], size = [1280, 720] } = {}) {
  const app = await _electron.launch({
    executablePath: electron(),
    args: [...sandboxSwitches(), ...switches, root, ...(folder ? [folder] : [])],
    cwd: home,
    env: environmentAt(home, env),
  });
  const page = await app.firstWindow();
  await app.evaluate(({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setContentSize(...size), size);
  return {
    app,
    ...controlsOf(page),
    /** The system's own dialogs are the one thing that a test cannot click. */
    answerDialogs: (file) =>
      app.evaluate(({ dialog }, file) => {
        dialog.showOpenDialog = async () => ({ filePaths: [file] });
        dialog.showSaveDialog = async () => ({ filePath: file });
      }, file),
  };
}

/** Starts an app without Node's inspector, which the packaged app refuses and which would hold up a timed start. */
export function startPlainly(home, executable, args = []) {
  const child = spawn(executable, [...sandboxSwitches(), '--remote-debugging-port=0', ...args], {
    cwd: home,
    env: environmentAt(home),
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(child, 'exit');
  const address = new Promise((resolve, reject) => {
    let said = '';
    child.stderr.on('data', (text) => {
      const found = /DevTools listening on (\S+)\s/.exec((said += text));
      if (found) resolve(found[1]);
    });
    exited.then(() => reject(new Error(`${executable} ended: ${said}`)), reject);
  });
  return {
    pid: child.pid,
    quit: () => (child.kill(), exited),
    async connect() {
      const browser = await chromium.connectOverCDP(await address);
      const [context] = browser.contexts();
      return { browser, ...controlsOf(context.pages()[0] ?? (await context.waitForEvent('page'))) };
    },
  };
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern
  home: async ({}, use) => {
    const home = newHome();
    await use(home);
    fs.rmSync(home, { recursive: true, force: true });
  },
  open: async ({ home }, use, info) => {
    const windows = [];
    await use(async (options) => windows[windows.push(await launch(home, options)) - 1]);
    for (const { app, page, errors } of windows) {
      if (info.errors.length > 0) await page.screenshot({ path: info.outputPath('failure.png') }).catch(() => {});
      await app.close();
      expect(errors).toEqual([]);
    }
  },
});

export { expect };
